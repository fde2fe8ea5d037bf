package dev.inlay.input.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.index.Inclusive;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.Formats;
import dev.inlay.input.Input;
import dev.inlay.input.InputTesting;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.RowReader;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ParquetRangeTest {
  private static final int ROWS = 1200;
  private static final String FIELDS =
      """
      required int32 day; optional int64 n; required int32 u (UINT_32); optional double d;
      optional binary s (STRING); repeated binary tags (STRING);
      """;
  private static final List<List<String>> KEYS =
      List.of(
          List.of("n"),
          List.of("u"),
          List.of("d"),
          List.of("s"),
          List.of("day", "n"),
          List.of("day", "d", "s"));

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  /** Every column mostly rises, so that there is much to prune, and each has its own trap. */
  private static void fill(Group row, int i) {
    row.append("day", i / 500).append("u", i * 3_500_000);
    if (i % 97 != 0 && i / 100 != 3) {
      row.append("n", i / 2L - 100);
      row.append("s", i == 5 ? "\\N" : List.of("a", "é", "\uffee", "😀").get(i / 300) + (1000 + i));
    }
    if (i % 401 != 0) {
      row.append("d", i % 211 == 0 ? Double.NaN : i == 600 ? -0.0 : (i - 601) / 4.0);
    }
    IntStream.range(0, i % 4).forEach(tag -> row.append("tags", "t" + (i + tag) % 9));
  }

  private Path write(WriterVersion version) throws IOException {
    return ParquetJavaFiles.write(
        temporary.getRoot(),
        FIELDS,
        writer ->
            writer
                .withWriterVersion(version)
                .withRowGroupRowCountLimit(400)
                .withPageRowCountLimit(40)
                .withMinRowCountForPageSizeCheck(7)
                .withPageSize(150)
                .withColumnIndexTruncateLength(5),
        ROWS,
        ParquetRangeTest::fill);
  }

  @Test
  public void aRangeGivesExactlyItsRows() throws IOException {
    Random random = new Random(9);
    for (WriterVersion version : WriterVersion.values()) {
      Path file = write(version);
      List<Tuple> all = InputTesting.loop(Input.of(file));
      assertThat(all).hasSize(ROWS);
      for (int round = 0; round < 90; round++) {
        List<String> columns = KEYS.get(round % KEYS.size());
        int[] positions = all.get(0).schema().positions(columns);
        int[] special = {0, 5, 211, 600, 601};
        Key[] bounds = new Key[2];
        for (int i = 0; i < 2; i++) {
          int row =
              random.nextInt(4) == 0
                  ? special[random.nextInt(special.length)]
                  : random.nextInt(ROWS);
          Key key = Key.from(all.get(row), positions).prefix(1 + random.nextInt(3));
          bounds[i] = random.nextInt(4) == 0 ? null : key;
        }
        KeyRange range = new KeyRange(bounds[0], bounds[1], Inclusive.values()[random.nextInt(4)]);
        assertThat(InputTesting.loop(Input.builder(file).range(columns, range).build()))
            .as("%s %s", columns, range)
            .isEqualTo(
                all.stream().filter(row -> range.contains(Key.from(row, positions))).toList());
      }
    }
  }

  @Test
  public void boundsNeedNotFitTheColumn() throws IOException {
    Input.Builder input = Input.builder(write(WriterVersion.PARQUET_1_0)).columns("day");
    assertThat(
            InputTesting.loop(
                input.range(List.of("day"), KeyRange.of(Key.of(1.5), Key.of(1e30))).build()))
        .hasSize(200);
    assertThatThrownBy(
            () ->
                InputTesting.loop(
                    input.range(List.of("day"), KeyRange.of(Key.of("x"), null)).build()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("\"day\"");
  }

  @Test
  public void theFormatYieldsOnlyThePagesThatMayMatch() throws IOException {
    Path file = write(WriterVersion.PARQUET_1_0);
    Input input =
        Input.builder(file)
            .range(List.of("u"), KeyRange.of(Key.of(3_500_000_000L), Key.of(3_500_000_001L)))
            .build();
    ScanPlan plan = ScanPlan.of(input, InputTesting.conf());
    List<Long> keys = new ArrayList<>();
    try (RowReader rows =
        Formats.named("parquet").open(plan.files().get(0).whole(), plan.schema(), plan.options())) {
      for (Tuple row = new Tuple(plan.schema()); rows.next(row); ) {
        keys.add(row.getLong("u"));
      }
    }
    assertThat(keys).contains(3_500_000_000L).hasSizeLessThanOrEqualTo(40);
  }

  @Test
  public void theEndOfTheDayIsNotPrunedAsItsStart() throws Exception {
    var file =
        InputTesting.parquet(
            temporary.getRoot(),
            "times.parquet",
            "select unnest(['00:00', '12:00', '24:00']::time[]) t");
    KeyRange afternoon = KeyRange.of(Key.of(LocalTime.of(13, 0)), null);
    assertThat(InputTesting.loop(Input.builder(file).range(List.of("t"), afternoon).build()))
        .extracting(row -> row.getLong(0))
        .containsExactly(86_400_000_000L);
  }
}
