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

  <!-- A larger buffer makes fewer spills for a mapper to merge. -->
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
</configuration>
