<?xml version="1.0" encoding="UTF-8"?>
<!-- Loads a folder's new files, and compacts. Either action can be run again. Put inlay.jar in lib/. -->
<workflow-app name="inlay-load" xmlns="uri:oozie:workflow:1.0">
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>

  <start to="load"/>

  <action name="load" retry-max="2" retry-interval="10">
    <java>
      <main-class>dev.inlay.oozie.InlayAction</main-class>
      <arg>import</arg>
      <arg>${input}</arg>
      <arg>--output=${output}</arg>
      <arg>--index=${index}</arg>
      <arg>--incremental</arg>
      <arg>--evolve</arg>
      <arg>--keep=last</arg>
      <capture-output/>
    </java>
    <ok to="any-rows"/>
    <error to="failed"/>
  </action>

  <decision name="any-rows">
    <switch>
      <case to="compact">${wf:actionData('load')['rows'] gt 0}</case>
      <default to="done"/>
    </switch>
  </decision>

  <action name="compact" retry-max="2" retry-interval="10">
    <java>
      <main-class>dev.inlay.oozie.InlayAction</main-class>
      <arg>compact</arg>
      <arg>${output}</arg>
      <capture-output/>
    </java>
    <ok to="done"/>
    <error to="failed"/>
  </action>

  <kill name="failed">
    <message>${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>

  <end name="done"/>
</workflow-app>
