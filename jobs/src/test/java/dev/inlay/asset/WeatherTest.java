package dev.inlay.asset;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.spi.ToolProvider;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Both forms of the example, against DuckDB. */
public class WeatherTest {
  private static final java.nio.file.Path EXAMPLE =
      java.nio.file.Path.of("../src/examples/weather");

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private final Configuration conf = new Configuration();

  @Test
  public void onTheExamplesReadings() throws Exception {
    assertBothForms(Files.readString(EXAMPLE.resolve("readings.csv")), 5);
  }

  @Test
  public void onShuffledReadingsWithGapsAndSplitsInsideDays() throws Exception {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>();
    for (int day : new int[] {0, 1, 2, 5, 6, 7}) {
      for (int minutes = 0; minutes < 1440; minutes += 5) {
        LocalDateTime time =
            LocalDateTime.parse("1969-12-30T00:00:01").plusDays(day).plusMinutes(minutes);
        lines.add(
            time
                + ","
                + (day == 5 || random.nextInt(9) == 0 ? "" : (random.nextInt(900) - 300) / 10.0));
      }
    }
    Collections.shuffle(lines, random);
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, 9000);
    assertBothForms("valid,tmpf\n" + String.join("\n", lines), 6);
  }

  @Test
  public void onEmptyRowsOtherSpellingsOfMissingAndTimesInUtc() throws Exception {
    assertBothForms(
        """
        valid,tmpf
        2024-04-01T00:00:00Z,50
        2024-04-01T00:05:00Z,NaN
        ,70
        2024-04-02T23:55:00Z,53
        2024-04-02T23:50:00Z,None
        ,
        """,
        2);
  }

  @Test
  public void onNoReadings() throws Exception {
    assertBothForms("valid,tmpf\n", 0);
  }

  private void assertBothForms(String readings, int days) throws Exception {
    java.nio.file.Path folder = temporary.newFolder().toPath();
    Files.writeString(folder.resolve("readings.csv"), readings);
    Path yaml =
        new Path(
            Files.copy(EXAMPLE.resolve("pipeline.yaml"), folder.resolve("pipeline.yaml"))
                .toString());
    assertBuilds(Pipeline.read(conf, yaml), folder, days);

    File classes = temporary.newFolder();
    String[] arguments = {
      "-proc:none",
      "-cp",
      System.getProperty("java.class.path"),
      "-d",
      classes.toString(),
      EXAMPLE + "/Weather.java"
    };
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments))
        .isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toURI().toURL()})) {
      Object pipeline =
          loader
              .loadClass("Weather")
              .getMethod("pipeline", Path.class)
              .invoke(null, yaml.getParent());
      assertBuilds((Pipeline) pipeline, folder, days);
    }
  }

  private void assertBuilds(Pipeline pipeline, java.nio.file.Path folder, int days)
      throws Exception {
    assertThat(pipeline.build(conf)).containsExactly("daily_highs", "daily_high_diffs");
    assertThat(pipeline.build(conf)).isEmpty();
    File result = folder.resolve("out/daily_high_diffs").toFile();
    assertThat(result.list()).containsExactlyInAnyOrder("part-00000.csv", "_SUCCESS");
    assertThat(Files.readAllLines(result.toPath().resolve("part-00000.csv")))
        .startsWith("valid_date,day_high_diff");
    assertThat(
            query(
                "from read_csv('%s/part-00000.csv', header = true, types = ['date', 'double'])"
                    .formatted(result)))
        .hasSize(days)
        .isEqualTo(
            query(
                """
            select day, high - lag(high) over (order by day)
            from (select valid::date as day, max(tmpf) as high
                  from read_csv('%s/readings.csv', header = true, types = ['timestamp', 'double'],
                                nullstr = ['', 'NaN', 'None'])
                  where valid is not null group by 1)
            order by day
            """
                    .formatted(folder)));
  }

  private static List<String> query(String text) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement();
        ResultSet rows = sql.executeQuery(text)) {
      while (rows.next()) {
        lines.add(rows.getObject(1) + " " + rows.getObject(2));
      }
    }
    return lines;
  }
}
