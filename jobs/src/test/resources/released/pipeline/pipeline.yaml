# A source's path is part of the state, so the sources are read through a mount with a fixed name.
root: warehouse
assets:
  readings:
    source: viewfs://released/sources/readings.csv
    options: {type: {temperature: double}, "null": NA}
  stations:
    source: viewfs://released/sources/stations.csv
  clean:
    input: readings
    steps:
      - filter: temperature != null
      - derive: {doubled: temperature * 2}
    index: [station, day]
  heights:
    input: stations
    index: station
  summary:
    input: clean
    steps:
      - group: {by: station, aggregate: {n: count(), top: max(doubled)}}
      - join: {with: heights}
    columns: {station: string, n: long, top: double, height: long}
    storage: csv
