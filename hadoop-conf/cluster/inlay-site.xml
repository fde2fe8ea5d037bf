<?xml version="1.0" encoding="UTF-8"?>
<!--
  Inlay on a real cluster. The cluster's own site files say where HDFS and YARN are; this file adds
  what suits a large import. docs/cluster.md explains the sizes.

    hadoop jar inlay.jar import /raw -o /stars -conf hadoop-conf/cluster/inlay-site.xml
-->
<configuration>
  <!-- Without this, jobs run on the local runner and nothing says so. -->
  <property>
    <name>mapreduce.framework.name</name>
    <value>yarn</value>
  </property>
  <property>
    <name>mapreduce.job.queuename</name>
    <value>default</value>
  </property>

  <!--
    Containers. Hadoop gives the heap 80% of each, and Inlay's buffers take up to half of the heap.
  -->
  <property>
    <name>mapreduce.map.memory.mb</name>
    <value>2048</value>
  </property>
  <property>
    <name>mapreduce.reduce.memory.mb</name>
    <value>3072</value>
  </property>

  <!-- With room for a whole split's rows, a mapper writes its output once. -->
  <property>
    <name>mapreduce.task.io.sort.mb</name>
    <value>256</value>
  </property>

  <!-- Blocks of rows compress well, which spares the network. Snappy needs no native Hadoop. -->
  <property>
    <name>mapreduce.map.output.compress</name>
    <value>true</value>
  </property>
  <property>
    <name>mapreduce.map.output.compress.codec</name>
    <value>org.apache.hadoop.io.compress.SnappyCodec</value>
  </property>

  <!--
    Reducers cannot sort before the last mapper ends, so they need not hold containers early.
  -->
  <property>
    <name>mapreduce.job.reduce.slowstart.completedmaps</name>
    <value>0.9</value>
  </property>

  <!-- The bytes of rows for each reducer. Less gives more reducers. -->
  <property>
    <name>inlay.sort.reducer-bytes</name>
    <value>1g</value>
  </property>
</configuration>
