<?xml version="1.0" encoding="UTF-8"?>
<!-- One name node and one data node. They keep their files under hadoop.tmp.dir. -->
<configuration>
  <property>
    <name>dfs.replication</name>
    <value>1</value>
  </property>

  <!-- Port 0 is any free port. -->
  <property>
    <name>dfs.namenode.http-address</name>
    <value>localhost:9870</value>
  </property>
  <property>
    <name>dfs.datanode.hostname</name>
    <value>localhost</value>
  </property>
  <property>
    <name>dfs.datanode.address</name>
    <value>localhost:0</value>
  </property>
  <property>
    <name>dfs.datanode.ipc.address</name>
    <value>localhost:0</value>
  </property>
  <property>
    <name>dfs.datanode.http.address</name>
    <value>localhost:0</value>
  </property>

  <!-- After a restart there is no other data node to wait for. -->
  <property>
    <name>dfs.namenode.safemode.extension</name>
    <value>0</value>
  </property>
</configuration>
