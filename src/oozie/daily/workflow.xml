<?xml version="1.0" encoding="UTF-8"?>
<!-- Appends one folder to a dataset, which the first run creates. Put inlay.jar in lib/. -->
<workflow-app name="inlay-append" xmlns="uri:oozie:workflow:1.0">
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>

  <start to="append"/>

  <action name="append">
    <java>
      <main-class>dev.inlay.oozie.InlayAction</main-class>
      <arg>import</arg>
      <arg>${day}</arg>
      <arg>--output=${output}</arg>
      <arg>--index=${index}</arg>
      <arg>--incremental</arg>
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
