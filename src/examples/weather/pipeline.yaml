# bin/inlay build src/examples/weather/pipeline.yaml
root: out

assets:
  readings:
    source: readings.csv
    options:
      type: {tmpf: double}
      null: [M, NA, NaN, nan, None]

  # A day whose readings are all missing has a null high.
  daily_highs:
    input: readings
    steps:
      - filter: valid != null
      - derive:
          valid_date: date(valid)
      - group:
          by: valid_date
          aggregate:
            max_tmpf: max(tmpf)
    columns:
      valid_date: date
      max_tmpf: double

  daily_high_diffs:
    input: daily_highs
    steps:
      - lag: {column: max_tmpf, as: previous_high}
      - derive:
          day_high_diff: max_tmpf - previous_high
      - select: [valid_date, day_high_diff]
    columns:
      valid_date: date
      day_high_diff: double
    storage: csv
