<?xml version="1.0" encoding="UTF-8"?>
<!-- Imports with a Java action, then goes by what the action reports. Put inlay.jar in lib/. -->
<workflow-app name="inlay-import" xmlns="uri:oozie:workflow:1.0">
  <parameters>
    <property>
      <name>input</name>
    </property>
    <property>
      <name>output</name>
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

  <start to="import"/>

  <action name="import">
    <java>
      <!-- These keys reach Inlay and every job that it starts. -->
      <configuration>
        <property>
          <name>inlay.input.on-error</name>
          <value>controlled</value>
        </property>
        <property>
          <name>inlay.input.max-errors</name>
          <value>${maxErrors}</value>
        </property>
      </configuration>
      <main-class>dev.inlay.oozie.InlayAction</main-class>
      <arg>import</arg>
      <arg>${input}</arg>
      <arg>--output=${output}</arg>
      <arg>--index=${index}</arg>
      <!-- An action may be run again, so it must not mind its own output. -->
      <arg>--overwrite</arg>
      <capture-output/>
    </java>
    <ok to="any-rows"/>
    <error to="failed"/>
  </action>

  <decision name="any-rows">
    <switch>
      <case to="empty">${wf:actionData('import')['rows'] eq 0}</case>
      <default to="done"/>
    </switch>
  </decision>

  <kill name="empty">
    <message>${input} has no rows.</message>
  </kill>

  <kill name="failed">
    <message>${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>

  <end name="done"/>
</workflow-app>
