package dev.inlay.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.Input;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.output.WriteMode;
import dev.inlay.tuple.Schema;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Whole imports, judged by what DuckDB reads from them. */
public class ImportJobTest {
  private static final int ROWS = 12_000;
  private static final int LIMIT = 900;
  private static final WriteOptions BY_K =
      WriteOptions.defaults().withIndex(List.of("k")).withRowsPerPartition(LIMIT);

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private final Configuration conf = new Configuration();
  private final List<String> warnings = new ArrayList<>();
  private final Random random = new Random(1);
  private Path output;

  /** Sizes that make a small file take many splits, ranges and reducers, and spill. */
  @Before
  public void shrink() {
    conf.set(FileInputFormat.SPLIT_MAXSIZE, "50000");
    conf.set("inlay.threads", "3");
    conf.set("inlay.sort.range-bytes", "16k");
    conf.set("inlay.sort.reducer-bytes", "16k");
    conf.set("inlay.task.memory", "400k");
    output = new Path(temporary.getRoot().toString(), "out");
  }

  @Test
  public void theGuaranteesHoldOnEveryShapeOfKeys() throws Exception {
    Map<String, IntFunction<Integer>> shapes =
        Map.of(
            "ascending", n -> n,
            "descending", n -> -n,
            "constant", n -> 7,
            "hot", n -> n % 5 < 3 ? 500 : n * 7919 % 1000,
            "nulls", n -> n % 3 == 0 ? null : n * 7919 % 50);
    for (var shape : shapes.entrySet()) {
      List<Integer> keys = IntStream.range(0, ROWS).mapToObj(shape.getValue()).toList();
      run(csv(keys), BY_K.withMode(WriteMode.OVERWRITE).withSampleFraction(0.01));
      assertSortedAndBounded(keys);
    }
  }

  @Test
  public void hadoopsOwnShuffleAndASamplingJobGiveTheSameFiles() throws Exception {
    List<Integer> keys = random.ints(ROWS, 0, 5000).boxed().toList();
    Input input = csv(keys);
    run(input, BY_K);
    List<Long> direct = partitions().stream().map(Partition::crc32c).toList();
    conf.set("inlay.shuffle.direct", "false");
    conf.set("inlay.sample.client-bytes", "0");
    run(input, BY_K.withMode(WriteMode.OVERWRITE));
    assertSortedAndBounded(keys);
    assertThat(partitions()).extracting(Partition::crc32c).isEqualTo(direct);
  }

  @Test
  public void aMisleadingSampleCostsNoExtraFiles() throws Exception {
    List<Integer> keys = IntStream.range(0, 2 * LIMIT - 1).boxed().toList();
    // Nearly all bytes are in one row, so a thin sample sees too few rows or far too many.
    String padded = text(keys).replace("k,n\n", "k,n,pad\n").replaceAll("(\\d)\n", "$1,\n");
    Input input = file("a.csv", padded.stripTrailing() + "x".repeat(300_000) + "\n");
    for (int seed = 0; seed < 4; seed++) {
      run(input, BY_K.withMode(WriteMode.OVERWRITE).withSeed(seed).withSampleFraction(0.001));
      assertSortedAndBounded(keys);
    }
  }

  @Test
  public void withoutAnIndexRowsKeepTheirOrder() throws Exception {
    Input input = csv(random.ints(ROWS).boxed().toList());
    List<Long> inOrder = IntStream.range(0, ROWS).asLongStream().boxed().toList();
    run(input, WriteOptions.defaults().withBytesPerPartition(20_000));
    assertThat(column("n")).isEqualTo(inOrder);
    assertThat(partitions()).allMatch(file -> file.bytes() <= 20_000);
    assertThat(partitions().stream().mapToLong(Partition::bytes).average().orElseThrow())
        .isGreaterThan(5000);

    conf.unset(FileInputFormat.SPLIT_MAXSIZE);
    run(input, WriteOptions.defaults().withRowsPerPartition(5000).withMode(WriteMode.OVERWRITE));
    assertThat(column("n")).isEqualTo(inOrder);
    assertThat(partitions()).extracting(Partition::rows).containsExactly(5000L, 5000L, 2000L);
  }

  @Test
  public void theEarliestBadValueIsReportedAndNothingIsLeft() throws Exception {
    String text = text(IntStream.range(0, ROWS).boxed().toList());
    Input input =
        file("a.csv", text.replace("\n7000,", "\noops,").replace("\n11000,", "\nlater,"))
            .with("schema", "k:long,n:long");
    assertThatThrownBy(() -> run(input, BY_K))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("a.csv", "line 7002", "oops");
    assertThat(temporary.getRoot().list()).containsExactly("a.csv");
  }

  @Test
  public void rowsReadAreRowsWrittenPlusRowsRejected() throws Exception {
    String text = text(IntStream.range(0, ROWS).boxed().toList()).replace("000\n", "?\n");
    Input input =
        Input.builder(file("a.csv", text).paths().get(0))
            .schema(Schema.parse("k:long,n:long"))
            .onError(DataPolicy.CONTROLLED)
            .maxErrors(11)
            .build();
    JobResult result = run(input, BY_K);
    assertThat(List.of(result.rowsRead(), result.rowsWritten(), result.rowsRejected()))
        .containsExactly((long) ROWS, ROWS - 11L, 11L);
    assertThat(query("select record from '" + output + "/_rejects/*.jsonl' order by 1"))
        .isEqualTo(IntStream.rangeClosed(1, 11).mapToObj(n -> n * 1000L + 1).toList());
  }

  @Test
  public void aLateValueWidensTheIndexColumn() throws Exception {
    conf.unset(FileInputFormat.SPLIT_MAXSIZE);
    conf.unset("inlay.task.memory");
    String filler = "7,7\n".repeat(700_001);
    run(file("a.csv", "k,n\n" + filler + "6.5,1\n" + filler + filler), BY_K);
    assertThat(partitions()).extracting(Partition::lower).containsExactly(Key.of(6.5), Key.of(7.0));
    assertThat(warnings).singleElement().asString().contains("\"k\"", "double");
  }

  @Test
  public void appendTakesTheDatasetsTypesOrderAndIndex() throws Exception {
    run(file("a.csv", "k,n\n1.5,1\n"), BY_K);
    WriteOptions append = WriteOptions.defaults().withMode(WriteMode.APPEND);
    run(file("b.csv", "n,k\n3,9\n2,0\n"), append);
    assertThat(column("n")).containsExactly(1L, 2L, 3L);
    assertThat(partitions().get(1).upper().get(0)).isEqualTo(9.0);

    assertThatThrownBy(() -> run(file("c.csv", "k,other\n1,2\n"), append))
        .hasMessageContaining("c.csv");
    assertThatThrownBy(() -> run(file("d.csv", "k,n\n1,2\n"), append.withIndex(List.of("n"))))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("index");
    assertThat(partitions()).hasSize(2);
  }

  @Test
  public void appendDoesNotAlterAValueToFitAGuessedType() throws Exception {
    run(file("a.csv", "k,zip\n1,94105\n"), BY_K);
    WriteOptions append = WriteOptions.defaults().withMode(WriteMode.APPEND);
    Input second = file("b.csv", "k,zip\n2,10001\n3,02134\n");
    assertThatThrownBy(() -> run(second, append))
        .hasMessageContainingAll("b.csv, line 3", "zip", "02134");
    Input controlled = second.toBuilder().onError(DataPolicy.CONTROLLED).maxErrors(1).build();
    assertThat(run(controlled, append).rowsRejected()).isEqualTo(1);
    assertThat(column("zip")).containsExactly(94105L, 10001L);
  }

  @Test
  public void anInterruptStopsTheJobAndLeavesNothing() throws Exception {
    Input input = csv(random.ints(ROWS).boxed().toList());
    JobListener interrupter =
        new JobListener() {
          @Override
          public void progress(String stage, double fraction) {
            if (stage.equals("Reading")) {
              Thread.currentThread().interrupt();
            }
          }
        };
    assertThatThrownBy(() -> ImportJob.of(input, output, BY_K).run(conf, interrupter))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(temporary.getRoot().list()).containsExactly("a.csv");
  }

  private void assertSortedAndBounded(List<Integer> keys) throws Exception {
    Comparator<Integer> nullsFirst = Comparator.nullsFirst(Comparator.naturalOrder());
    List<Integer> order =
        IntStream.range(0, keys.size())
            .boxed()
            .sorted(Comparator.comparing(keys::get, nullsFirst))
            .toList();
    assertThat(column("n")).isEqualTo(order.stream().map(Long::valueOf).toList());
    int next = 0;
    Key previous = null;
    for (Partition file : partitions()) {
      assertThat(file.lower()).isEqualTo(Key.of(keys.get(order.get(next))));
      next += file.rows();
      assertThat(file.upper()).isEqualTo(Key.of(keys.get(order.get(next - 1))));
      assertThat(file.rows() <= LIMIT || file.lower().equals(file.upper())).isTrue();
      assertThat(previous == null || previous.compareTo(file.lower()) < 0).isTrue();
      previous = file.upper();
    }
    if (keys.stream().distinct().count() == keys.size()) {
      assertThat(partitions())
          .hasSizeLessThanOrEqualTo((int) Math.ceil(1.25 * keys.size() / LIMIT));
    }
  }

  private JobResult run(Input input, WriteOptions options) throws IOException {
    JobListener listener =
        new JobListener() {
          @Override
          public void warning(String message) {
            warnings.add(message);
          }
        };
    return ImportJob.of(input, output, options).run(conf, listener);
  }

  private static String text(List<Integer> keys) {
    return IntStream.range(0, keys.size())
        .mapToObj(n -> (keys.get(n) == null ? "" : keys.get(n)) + "," + n + "\n")
        .collect(Collectors.joining("", "k,n\n", ""));
  }

  private Input csv(List<Integer> keys) throws IOException {
    return file("a.csv", text(keys));
  }

  private Input file(String name, String text) throws IOException {
    File file = new File(temporary.getRoot(), name);
    Files.writeString(file.toPath(), text);
    return Input.of(new Path(file.toString()));
  }

  private List<Partition> partitions() throws IOException {
    return Manifest.read(output.getFileSystem(conf), output).partitions();
  }

  private List<Object> column(String name) throws Exception {
    String files =
        partitions().stream()
            .map(file -> "'" + output + "/" + file.file() + "'")
            .collect(Collectors.joining(","));
    return query("select " + name + " from read_parquet([" + files + "])");
  }

  private static List<Object> query(String sql) throws SQLException {
    List<Object> values = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet result = duckDb.createStatement().executeQuery(sql)) {
      while (result.next()) {
        values.add(result.getObject(1));
      }
    }
    return values;
  }
}
