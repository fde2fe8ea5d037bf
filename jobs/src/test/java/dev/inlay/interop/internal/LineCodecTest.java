package dev.inlay.interop.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.Text;
import org.junit.Test;

public class LineCodecTest {
  private static final Schema PAIR = Schema.parse("n:int,text:string");

  /** Cuts the line as Streaming does. */
  private static Tuple read(LineCodec.Style style, Schema schema, String line) throws IOException {
    String[] halves = line.split("\t", 2);
    Tuple row = new Tuple(schema);
    style
        .codec(schema)
        .read(new Text(halves[0]), new Text(halves.length > 1 ? halves[1] : ""), row);
    return row;
  }

  private static String write(LineCodec.Style style, Tuple row) throws IOException {
    Text line = new Text();
    style.codec(row.schema()).write(row, line);
    return line.toString();
  }

  @Test
  public void everyTypeSurvivesOnOneLine() throws IOException {
    for (LineCodec.Style style : LineCodec.Style.values()) {
      for (Schema schema :
          List.of(RandomRows.SCALARS, RandomRows.NESTED, PAIR, Schema.parse("only:string"))) {
        for (Tuple row : new RandomRows(3).rows(schema, 200)) {
          String line = write(style, row);
          assertThat(line).doesNotContain("\n", "\r");
          assertThat(read(style, schema, line)).as(line).isEqualTo(row);
        }
      }
    }
  }

  @Test
  public void tsvEscapesWhatWouldCutALine() throws IOException {
    Tuple row = Tuple.of(PAIR, null, "a\tb\r\n\\N é");
    assertThat(write(LineCodec.Style.TSV, row)).isEqualTo("\\N\ta\\tb\\r\\n\\\\N é");
    assertThat(read(LineCodec.Style.TSV, PAIR, write(LineCodec.Style.TSV, row))).isEqualTo(row);
    assertThat(read(LineCodec.Style.TSV, PAIR, "1\tC:\\dir\\").get(1)).isEqualTo("C:\\dir\\");
  }

  @Test
  public void jsonMayFollowASortKeyAndLeaveColumnsOut() throws IOException {
    assertThat(read(LineCodec.Style.JSON, PAIR, "key\t{\"text\": \"x\"}"))
        .isEqualTo(Tuple.of(PAIR, null, "x"));
  }

  @Test
  public void aWrongLineIsRefusedWithItsReason() {
    Map.of(
            "", "not a JSON object",
            "[1]", "not a JSON object",
            "{\"n\": 1", "not JSON",
            "{\"n\": 1, \"n\": 2}", "Duplicate",
            "{\"n\": 1} {}", "more after",
            "{\"m\": 1}", "no column \"m\"",
            "{\"n\": 1.5}", "does not fit n:int",
            "{\"n\": 3000000000}", "does not fit n:int")
        .forEach((line, reason) -> assertRefused(LineCodec.Style.JSON, line, reason));
    assertRefused(LineCodec.Style.TSV, "1\ta\tb", "2 columns, and the line 3");
    assertRefused(LineCodec.Style.TSV, "x\ta", "does not fit n:int");
  }

  private static void assertRefused(LineCodec.Style style, String line, String reason) {
    assertThatThrownBy(() -> read(style, PAIR, line))
        .isInstanceOf(DataException.class)
        .hasMessageContaining(reason);
  }
}
