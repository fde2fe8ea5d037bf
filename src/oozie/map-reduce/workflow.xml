<?xml version="1.0" encoding="UTF-8"?>
<!-- Sorts any input into a dataset with one job that keys alone describe. Put inlay.jar in lib/. -->
<workflow-app name="inlay-map-reduce" xmlns="uri:oozie:workflow:1.0">
  <parameters>
    <property>
      <name>input</name>
    </property>
    <property>
      <name>output</name>
    </property>
    <property>
      <name>schema</name>
    </property>
    <property>
      <name>index</name>
    </property>
    <property>
      <name>maxErrors</name>
      <value>0</value>
    </property>
  </parameters>

  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>

  <start to="sort"/>

  <action name="sort">
    <map-reduce>
      <configuration>
        <!-- Oozie takes a job for one of Hadoop's old API unless told otherwise. -->
        <property>
          <name>mapred.mapper.new-api</name>
          <value>true</value>
        </property>
        <property>
          <name>mapred.reducer.new-api</name>
          <value>true</value>
        </property>

        <!-- Input. The option x of the command line is the key inlay.input.x. -->
        <property>
          <name>mapreduce.job.inputformat.class</name>
          <value>dev.inlay.input.TupleInputFormat</value>
        </property>
        <property>
          <name>mapreduce.input.fileinputformat.inputdir</name>
          <value>${input}</value>
        </property>
        <property>
          <name>inlay.input.schema</name>
          <value>${schema}</value>
        </property>
        <property>
          <name>inlay.input.on-error</name>
          <value>controlled</value>
        </property>
        <property>
          <name>inlay.input.max-errors</name>
          <value>${maxErrors}</value>
        </property>

        <!-- Hadoop's own mapper and reducer pass the rows on, and the shuffle sorts them. -->
        <property>
          <name>mapreduce.job.reduces</name>
          <value>1</value>
        </property>
        <property>
          <name>mapreduce.job.output.key.class</name>
          <value>dev.inlay.tuple.Tuple</value>
        </property>
        <property>
          <name>mapreduce.job.output.value.class</name>
          <value>org.apache.hadoop.io.NullWritable</value>
        </property>
        <property>
          <name>io.serializations</name>
          <value>dev.inlay.shuffle.TupleSerialization,org.apache.hadoop.io.serializer.WritableSerialization</value>
        </property>
        <property>
          <name>mapreduce.job.output.key.comparator.class</name>
          <value>dev.inlay.shuffle.TupleSortComparator</value>
        </property>
        <property>
          <name>mapreduce.job.partitioner.class</name>
          <value>dev.inlay.shuffle.TuplePartitioner</value>
        </property>
        <property>
          <name>inlay.shuffle.key.schema</name>
          <value>${schema}</value>
        </property>
        <property>
          <name>inlay.shuffle.sort</name>
          <value>${index}</value>
        </property>

        <!-- Output. -->
        <property>
          <name>mapreduce.job.outputformat.class</name>
          <value>dev.inlay.output.parquet.TupleParquetOutputFormat</value>
        </property>
        <property>
          <name>mapreduce.output.fileoutputformat.outputdir</name>
          <value>${output}</value>
        </property>
        <property>
          <name>inlay.output.schema</name>
          <value>${schema}</value>
        </property>
        <property>
          <name>inlay.output.index</name>
          <value>${index}</value>
        </property>
        <property>
          <name>inlay.output.mode</name>
          <value>overwrite</value>
        </property>
      </configuration>
    </map-reduce>
    <ok to="done"/>
    <error to="failed"/>
  </action>

  <kill name="failed">
    <message>${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>

  <end name="done"/>
</workflow-app>
