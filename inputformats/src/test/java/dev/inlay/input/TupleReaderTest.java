package dev.inlay.input;

import static dev.inlay.input.InputTesting.conf;
import static dev.inlay.input.InputTesting.parquet;
import static dev.inlay.input.InputTesting.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class TupleReaderTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  @Test
  public void chunksEndAtACountOrARowGroup() throws Exception {
    Path file =
        parquet(temporary.getRoot(), "a.parquet", "from range(5000)", "ROW_GROUP_SIZE 2048");
    try (TupleReader reader = Input.of(file, file).open(conf())) {
      assertThat(reader.nextChunk(2)).hasToString("[[0], [1]]");
      assertThat(reader.nextRowGroup()).hasSize(2046);
      assertThat(reader.next()).hasToString("[2048]");
      assertThat(reader.nextRowGroup()).hasSize(2047);
      assertThat(reader.nextRowGroup()).hasSize(904);
      assertThat(reader.nextChunk(9999)).hasSize(5000);
      assertThat(reader.nextRowGroup()).isEmpty();
      assertThat(reader.next()).isNull();
      assertThat(reader.count(InputCounter.READ)).isEqualTo(10_000);
    }
  }

  @Test
  public void aLateValueWidensItsColumnWithoutLosingOrRepeatingARow() throws IOException {
    int rows = 600_000;
    int late = 412_345;
    String text =
        IntStream.range(0, rows)
            .mapToObj(n -> n + (n == late ? ",0.5\n" : ",123456789\n"))
            .collect(Collectors.joining("", "k,v\n", ""));
    try (TupleReader reader = Input.of(write(temporary.getRoot(), "a.csv", text)).open(conf())) {
      assertThat(reader.schema()).hasToString("k:long,v:long");
      int count = 0;
      int inPlace = 0;
      for (Tuple row; (row = reader.next()) != null; count++) {
        Kind kind = count < late ? Kind.LONG : Kind.DOUBLE;
        inPlace += row.getLong(0) == count && row.column(1).type().kind() == kind ? 1 : 0;
      }
      assertThat(List.of(count, inPlace)).containsOnly(rows);
      assertThat(reader.schema()).hasToString("k:long,v:double");
      assertThat(reader.warnings()).singleElement().asString().contains("\"v\"");
    }
  }

  @Test
  public void aRevisionThatChangesNothingFails() throws IOException {
    ScanPlan plan = ScanPlan.of(Input.of(write(temporary.getRoot(), "a.csv", "k\n1\n")), conf());
    List<ReplanException> causes = List.of(ReplanException.splitsDisagree(plan.files().get(0)));
    ScanPlan revised = plan.revise(causes);
    assertThat(plan.splits(1)).hasSize(4);
    assertThat(revised.splits(1)).hasSize(1);
    assertThat(revised.warnings()).singleElement().asString().contains("a.csv");
    assertThatThrownBy(() -> revised.revise(causes)).isInstanceOf(DataException.class);
  }
}
