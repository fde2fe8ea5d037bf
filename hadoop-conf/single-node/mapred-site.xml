<?xml version="1.0" encoding="UTF-8"?>
<!-- MapReduce on YARN, with containers of a size that suits a workstation. -->
<configuration>
  <!-- Without this, jobs run on the local runner and nothing says so. -->
  <property>
    <name>mapreduce.framework.name</name>
    <value>yarn</value>
  </property>

  <!-- Hadoop gives a task's heap 80% of its container. -->
  <property>
    <name>mapreduce.map.memory.mb</name>
    <value>1024</value>
  </property>
  <property>
    <name>mapreduce.reduce.memory.mb</name>
    <value>1024</value>
  </property>
  <property>
    <name>yarn.app.mapreduce.am.resource.mb</name>
    <value>768</value>
  </property>
  <property>
    <name>yarn.app.mapreduce.am.command-opts</name>
    <value>-Xmx400m</value>
  </property>

  <!-- Tasks start sooner. -->
  <property>
    <name>yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms</name>
    <value>200</value>
  </property>

  <!-- A client reads the counters here if the application master has already ended. -->
  <property>
    <name>mapreduce.jobhistory.address</name>
    <value>localhost:10020</value>
  </property>
  <property>
    <name>mapreduce.jobhistory.admin.address</name>
    <value>localhost:10033</value>
  </property>
  <property>
    <name>mapreduce.jobhistory.webapp.address</name>
    <value>localhost:19888</value>
  </property>

  <!-- Any free port, so that a second node manager can run. -->
  <property>
    <name>mapreduce.shuffle.port</name>
    <value>0</value>
  </property>
</configuration>
