<?xml version="1.0" encoding="UTF-8"?>
<!--
  Inlay on one machine. bin/inlay needs no configuration: copy this file to change what it does.

    bin/inlay import stars.csv -o stars -conf hadoop-conf/local/inlay-site.xml
-->
<configuration>
  <!-- Paths without a scheme are local files. -->
  <property>
    <name>fs.defaultFS</name>
    <value>file:///</value>
  </property>

  <!-- Tasks are threads of the client's JVM, and share its heap. -->
  <property>
    <name>mapreduce.framework.name</name>
    <value>local</value>
  </property>

  <!-- How many tasks run at once. Without this key, one for each core. -->
  <property>
    <name>inlay.threads</name>
    <value>2</value>
  </property>

  <!--
    Where the shuffle spills. A sorted import needs room for about the uncompressed input here.
    Each run makes a folder inside, and removes it at the end.
  -->
  <property>
    <name>hadoop.tmp.dir</name>
    <value>${java.io.tmpdir}/inlay-${user.name}</value>
  </property>

  <!-- Any input option may have a default here, as inlay.input. and the flag's name. -->
  <property>
    <name>inlay.input.max-record-size</name>
    <value>16m</value>
  </property>
</configuration>
