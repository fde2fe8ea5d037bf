package dev.inlay.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import org.junit.Test;

public class RowCodecTest {
  @Test
  public void rowsOfEveryTypeComeBackIntoAReusedTuple() throws IOException {
    for (Schema schema : List.of(RandomRows.SCALARS, RandomRows.NESTED)) {
      List<Tuple> rows = new RandomRows(1).rows(schema, 1000);
      ByteSink out = new ByteSink();
      RowEncoder encoder = new RowEncoder(schema);
      for (Tuple row : rows) {
        encoder.encode(row, out);
      }
      ByteSource in = new ByteSource().reset(out.toArray(), 0);
      RowDecoder decoder = new RowDecoder(schema);
      Tuple read = new Tuple(schema);
      for (Tuple row : rows) {
        decoder.decode(in, read);
        assertThat(read).isEqualTo(row);
      }
      assertThat(in.position()).isEqualTo(out.size());
    }
  }

  @Test
  public void aNullInARequiredColumnIsRefusedByName() {
    Schema schema = Schema.parse("id:long not null");
    assertThatThrownBy(() -> new RowEncoder(schema).encode(new Tuple(schema), new ByteSink()))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("\"id\"");
  }
}
