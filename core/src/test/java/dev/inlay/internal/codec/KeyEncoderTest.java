package dev.inlay.internal.codec;

import static java.lang.Integer.signum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.Test;

public class KeyEncoderTest {
  private static byte[] key(Tuple row, List<String> columns) {
    ByteSink out = new ByteSink();
    new KeyEncoder(row.schema(), columns).encode(row, out);
    return out.toArray();
  }

  private static void assertBytesOrderAsKeys(List<Tuple> rows, List<String> columns) {
    int[] positions = rows.get(0).schema().positions(columns);
    List<byte[]> bytes = rows.stream().map(row -> key(row, columns)).toList();
    List<Key> keys = rows.stream().map(row -> Key.from(row, positions)).toList();
    for (int i = 0; i < rows.size(); i++) {
      for (int j = 0; j < i; j++) {
        int order = signum(keys.get(i).compareTo(keys.get(j)));
        assertThat(signum(Arrays.compareUnsigned(bytes.get(i), bytes.get(j))))
            .as("%s and %s", keys.get(i), keys.get(j))
            .isEqualTo(order);
        // Keys differ before the shorter one ends, or not at all.
        assertThat(Arrays.mismatch(bytes.get(i), bytes.get(j)))
            .isLessThan(Math.min(bytes.get(i).length, bytes.get(j).length));
      }
    }
  }

  @Test
  public void bytesOrderAsKeysDoForEveryType() {
    List<Tuple> rows = new RandomRows(1).rows(RandomRows.SCALARS, 90);
    for (String column : RandomRows.SCALARS.names()) {
      assertBytesOrderAsKeys(rows, List.of(column));
    }
    assertBytesOrderAsKeys(rows, List.of("bool", "text", "f64"));
    assertBytesOrderAsKeys(rows, List.of("colour", "raw", "d38"));
  }

  @Test
  public void longDecimalsOrderAcrossByteLengthsAndPadding() {
    Schema schema = Schema.parse("d:decimal(38,0)");
    List<Tuple> rows = new ArrayList<>();
    for (long value :
        new long[] {-65537, -65536, -257, -256, -255, -129, -128, -1, 0, 1, 127, 128, 255, 256}) {
      rows.add(Tuple.of(schema, value));
      Tuple padded = new Tuple(schema);
      padded.setBytes(0, ByteBuffer.allocate(Long.BYTES).putLong(value).array(), 0, Long.BYTES);
      rows.add(padded);
    }
    assertBytesOrderAsKeys(rows, List.of("d"));
  }

  @Test
  public void everyNanIsOneKey() {
    Schema schema = Schema.parse("x:double");
    assertThat(key(Tuple.of(schema, Double.longBitsToDouble(-1)), schema.names()))
        .isEqualTo(key(Tuple.of(schema, Double.NaN), schema.names()));
  }

  @Test
  public void theKeyOfFewerColumnsIsAPrefix() {
    for (Tuple row : new RandomRows(2).rows(RandomRows.SCALARS, 100)) {
      assertThat(key(row, List.of("text", "i32"))).startsWith(key(row, List.of("text")));
    }
  }

  @Test
  public void aNestedColumnIsRefused() {
    assertThatThrownBy(() -> new KeyEncoder(RandomRows.NESTED, List.of("grid")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("grid");
  }
}
