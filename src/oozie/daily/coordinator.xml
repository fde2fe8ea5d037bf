<?xml version="1.0" encoding="UTF-8"?>
<!-- Appends each day's folder to one dataset, once that folder has a _SUCCESS file. -->
<coordinator-app name="inlay-daily" xmlns="uri:oozie:coordinator:0.5"
                 frequency="${coord:days(1)}" start="${start}" end="${end}" timezone="UTC">
  <!-- Appends at the same time would be safe. One at a time keeps the files in the days' order. -->
  <controls>
    <concurrency>1</concurrency>
    <execution>FIFO</execution>
  </controls>

  <datasets>
    <dataset name="days" frequency="${coord:days(1)}" initial-instance="${start}" timezone="UTC">
      <uri-template>${input}/${YEAR}-${MONTH}-${DAY}</uri-template>
    </dataset>
  </datasets>

  <input-events>
    <data-in name="day" dataset="days">
      <instance>${coord:current(0)}</instance>
    </data-in>
  </input-events>

  <action>
    <workflow>
      <app-path>${application}</app-path>
      <configuration>
        <property>
          <name>day</name>
          <value>${coord:dataIn('day')}</value>
        </property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
