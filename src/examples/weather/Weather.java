import dev.inlay.asset.Asset;
import dev.inlay.asset.AssetStorage;
import dev.inlay.asset.Pipeline;
import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.Table;
import dev.inlay.input.Input;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The same pipeline as pipeline.yaml. Its argument is the folder that holds readings.csv. */
public final class Weather {
  private static final Schema HIGHS = Schema.parse("valid_date:date,max_tmpf:double");

  private Weather() {}

  public static void main(String[] args) throws IOException {
    System.out.println("Built: " + pipeline(new Path(args[0])).build(new Configuration()));
  }

  public static Pipeline pipeline(Path folder) {
    Input readings =
        Input.of(new Path(folder, "readings.csv"))
            .with("types", "tmpf:double")
            .withList("null", List.of("M", "NA", "NaN", "nan", "None"));
    return Pipeline.of(
        new Path(folder, "out"),
        Asset.source("readings", readings),
        Asset.fromTables("daily_highs", List.of("readings"), in -> dailyHighs(in.get(0)))
            .withColumns(HIGHS)
            .withIndex("valid_date"),
        Asset.fromDatasets("daily_high_diffs", List.of("daily_highs"), in -> diffs(in.get(0)))
            .withColumns(Schema.parse("valid_date:date,day_high_diff:double"))
            .withStorage(AssetStorage.csv()));
  }

  /** In memory. A day whose readings are all missing has a null high. */
  private static Table dailyHighs(Table readings) {
    Map<LocalDate, Double> highs = new HashMap<>();
    int valid = readings.schema().position("valid");
    int tmpf = readings.schema().position("tmpf");
    for (Tuple reading : readings.rows()) {
      if (reading.isNull(valid)) {
        continue;
      }
      LocalDate day = day(reading.get(valid));
      if (reading.isNull(tmpf)) {
        highs.putIfAbsent(day, null);
      } else {
        highs.merge(day, reading.getDouble(tmpf), Math::max);
      }
    }
    Table.Builder table = Table.builder(HIGHS);
    highs.forEach((day, high) -> table.addValues(day, high));
    return table.build();
  }

  /** A time with an offset counts in UTC, as in the YAML's date(valid). */
  private static LocalDate day(Object time) {
    return time instanceof Instant instant
        ? LocalDate.ofInstant(instant, ZoneOffset.UTC)
        : LocalDate.from((TemporalAccessor) time);
  }

  /** As a job, which would do for any number of days. */
  private static Dataset diffs(Dataset highs) {
    return highs
        .lag("max_tmpf", 1, "previous_high")
        .withColumn("day_high_diff", Type.DOUBLE, Weather::change)
        .select("valid_date", "day_high_diff");
  }

  private static Double change(Tuple day) {
    return day.isNull("max_tmpf") || day.isNull("previous_high")
        ? null
        : day.getDouble("max_tmpf") - day.getDouble("previous_high");
  }
}
