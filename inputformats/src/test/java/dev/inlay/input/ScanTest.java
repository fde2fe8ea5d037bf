package dev.inlay.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.index.Inclusive;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ScanTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private Scan all;

  @Before
  public void writeInput() throws IOException {
    File file = temporary.newFile("a.csv");
    Files.writeString(
        file.toPath(),
        IntStream.range(0, 100)
            .mapToObj(k -> "%d,%d,%s\n".formatted(k, k % 10, k == 50 ? "x" : "1"))
            .collect(Collectors.joining("", "k,digit,junk\n", "")));
    all =
        Input.builder(new Path(file.toURI()))
            .type("junk", Type.LONG)
            .build()
            .scan(new Configuration());
  }

  @Test
  public void narrowingsAddUpAndLeaveTheScanAsItWas() throws IOException {
    Scan some =
        all.select("k")
            .within(List.of("k"), KeyRange.of(Key.of(20L), null))
            .within(List.of("digit"), new KeyRange(Key.of(2L), Key.of(4L), Inclusive.UPPER))
            .within(List.of("k"), KeyRange.of(null, Key.of(53.5)))
            .where("k != 33")
            .where("k + digit != 48");
    assertThat(keys(some.open())).containsExactly(23L, 24L, 34L, 43L, 53L);
    assertThat(all.schema().names()).containsExactly("k", "digit", "junk");
    assertThatThrownBy(() -> keys(all.open())).hasMessageContaining("line 52");
  }

  @Test
  public void theSplitsHoldEachRowOnceAndInOrder() throws IOException {
    Scan even = all.select("k").where("digit % 2 == 0");
    List<Long> keys = new ArrayList<>();
    assertThat(even.splits(64)).hasSizeGreaterThan(5);
    for (InputSplit split : even.splits(64)) {
      keys.addAll(keys(even.open(split)));
    }
    assertThat(keys).isEqualTo(LongStream.range(0, 50).map(k -> 2 * k).boxed().toList());
  }

  @Test
  public void aWrongNarrowingIsRefusedAtOnce() {
    assertThatThrownBy(() -> all.select("k").select("digit")).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> all.where("k + 1")).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> all.where("size > 1"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("size");
    assertThatThrownBy(() -> all.within(List.of("k"), KeyRange.of(Key.of("a"), null)))
        .isInstanceOf(UsageException.class);
  }

  private static List<Long> keys(TupleReader rows) throws IOException {
    try (rows) {
      List<Long> keys = new ArrayList<>();
      for (Tuple row = rows.next(); row != null; row = rows.next()) {
        keys.add(row.getLong(0));
      }
      return keys;
    }
  }
}
