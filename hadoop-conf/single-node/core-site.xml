<?xml version="1.0" encoding="UTF-8"?>
<!--
  Hadoop on one machine, as bin/single-node runs it. Nobody is asked for a password, so every
  address is on the loopback interface.
-->
<configuration>
  <!-- Paths without a scheme are in HDFS. -->
  <property>
    <name>fs.defaultFS</name>
    <value>hdfs://localhost:8020</value>
  </property>

  <!-- A client gives up soon on an application master that has gone, and asks for the next. -->
  <property>
    <name>ipc.client.connect.max.retries</name>
    <value>2</value>
  </property>
</configuration>
