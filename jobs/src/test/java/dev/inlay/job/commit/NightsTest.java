package dev.inlay.job.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.job.CompactJob;
import dev.inlay.job.ImportJob;
import dev.inlay.job.JobResult;
import dev.inlay.job.Keep;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.verify.Verifier;
import dev.inlay.manifest.Manifest;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * A month of a landing zone, with drift, corrections, retries and kills, beside DuckDB on the same
 * files.
 */
public class NightsTest {
  private static final int LIMIT = 40;

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  private final Random random = new Random(Long.getLong("seed", 16));
  private final Configuration conf = new Configuration();
  private int kills;

  private interface Command {
    JobResult run() throws IOException;
  }

  @Test
  public void thirtyNightsEqualDuckDb() throws Exception {
    Disks.configuration().getValByRegex("^fs\\." + Disks.COPYING).forEach(conf::set);
    File landing = temporary.newFolder("landing");
    File folder = new File(temporary.getRoot(), "t");
    Path dataset = new Path(Disks.COPYING + "://" + folder);
    WriteOptions options =
        WriteOptions.defaults()
            .withIncremental(true)
            .withEvolve(true)
            .withKeep(Keep.LAST)
            .withIndex(List.of("id"))
            .withRowsPerPartition(LIMIT);
    Command load =
        () -> ImportJob.of(Input.of(new Path(landing.toURI())), dataset, options).run(conf);
    Command compact = () -> CompactJob.of(dataset, WriteOptions.defaults()).run(conf);
    for (int night = 0; night < 30; night++) {
      for (int file = night == 0 ? 1 : random.nextInt(3); file > 0; file--) {
        Files.writeString(
            landing.toPath().resolve("%02d-%d.csv".formatted(night, 9 - file)), delivery(night));
      }
      if (random.nextBoolean()) {
        kill(load, folder);
      }
      JobResult result = load.run();
      assertThat(result.rowsRead()).isEqualTo(result.rowsWritten() + result.rowsSuperseded());
      assertThat(load.run().rowsRead()).isZero();
      if (night % 7 == 6) {
        kill(compact, folder);
        compact.run();
      }
      Manifest manifest = Manifest.read(dataset.getFileSystem(conf), dataset);
      assertThat(manifest.isSorted()).as("night %d", night).isTrue();
      assertThat(manifest.partitions()).allMatch(file -> file.rows() <= LIMIT);
      assertThat(rows(dataset)).as("night %d", night).isEqualTo(expected(landing));
    }
    assertThat(kills).isGreaterThan(5);
    assertThat(Verifier.verify(dataset, conf, done -> {}).faults()).isEmpty();
    assertThat(Input.of(dataset).schema(conf).toString())
        .contains("amount:double", "region:string", "old:string");
  }

  /** From night 10 there is a region, from 15 fractions, and from 20 no old column. */
  private String delivery(int night) {
    List<String> columns = new ArrayList<>(List.of("id", "amount"));
    if (night >= 10) {
      columns.add("region");
    }
    if (night < 20) {
      columns.add("old");
    }
    Collections.shuffle(columns, random);
    StringBuilder text = new StringBuilder(String.join(",", columns));
    for (int row = 5 + random.nextInt(40); row > 0; row--) {
      int id =
          random.nextInt(4) == 0
              ? random.nextInt(30 * night + 30)
              : 30 * night + random.nextInt(30);
      String amount = random.nextInt(1000) + (night >= 15 ? ".5" : "");
      text.append(
          columns.stream()
              .map(
                  name ->
                      name.equals("id")
                          ? "" + id
                          : name.equals("amount") ? amount : name + random.nextInt(99))
              .collect(Collectors.joining(",", "\n", "")));
    }
    return text + "\n";
  }

  /** Stops the command for good before one of its changes to the output. */
  private void kill(Command command, File folder) throws IOException {
    int[] left = {random.nextInt(random.nextBoolean() ? 15 : 30)};
    Disks.WATCHER.set(
        new Disks.Watcher() {
          @Override
          public void beforeCall() {
            if (left[0] < 0) {
              throw new CancellationException("killed");
            }
          }

          @Override
          public void beforeChange() {
            left[0]--;
          }

          @Override
          public void setHalfway(boolean halfway) {}
        });
    try {
      command.run();
    } catch (IOException | CancellationException e) {
      assertThat(left[0]).as("%s", e).isNegative();
      kills++;
    } finally {
      Disks.WATCHER.remove();
    }
    try (Stream<java.nio.file.Path> all = Files.walk(folder.toPath().getParent())) {
      for (java.nio.file.Path sign :
          all.filter(path -> path.toString().contains("/.inlay-")).toList()) {
        Files.setLastModifiedTime(sign, FileTime.fromMillis(1000));
      }
    }
  }

  private List<String> rows(Path dataset) throws IOException {
    List<String> rows = new ArrayList<>();
    try (TupleReader reader = Input.of(dataset).open(conf)) {
      for (Tuple row = reader.next(); row != null; row = reader.next()) {
        Map<String, Object> values = new TreeMap<>();
        for (String name : row.schema().names()) {
          values.put(name, row.get(name));
        }
        rows.add(values.toString());
      }
    }
    return rows;
  }

  private static List<String> expected(File landing) throws SQLException {
    String query =
        """
        WITH numbered AS (SELECT row_number() OVER () AS n, * FROM read_csv('%s/*.csv', union_by_name = true))
        SELECT * EXCLUDE (n) FROM numbered QUALIFY n = max(n) OVER (PARTITION BY id) ORDER BY id
        """;
    List<String> rows = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement();
        ResultSet found = sql.executeQuery(query.formatted(landing))) {
      while (found.next()) {
        Map<String, Object> values = new TreeMap<>();
        for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
          values.put(found.getMetaData().getColumnName(i), found.getObject(i));
        }
        rows.add(values.toString());
      }
    }
    return rows;
  }
}
