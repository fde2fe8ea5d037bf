<?xml version="1.0" encoding="UTF-8"?>
<!-- Loads whatever has arrived, every night. A night that is missed is made up by the next. -->
<coordinator-app name="inlay-landing" xmlns="uri:oozie:coordinator:0.5"
                 frequency="${coord:days(1)}" start="${start}" end="${end}" timezone="UTC">
  <action>
    <workflow>
      <app-path>${application}</app-path>
    </workflow>
  </action>
</coordinator-app>
