package dev.inlay.output.text.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.value.ValueText;
import dev.inlay.output.text.QuoteMode;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.Test;

public class TextRowWriterTest {
  @Test
  public void aBatchIsWrittenAsItsRowsAre() throws IOException {
    List<TextDialect> dialects = new ArrayList<>();
    for (String separator : List.of(",", "\t", ".", "-", "é", "||")) {
      for (String nullText : List.of("", "0", "a", "NULL")) {
        QuoteMode mode = dialects.size() % 5 == 4 ? QuoteMode.ALWAYS : QuoteMode.NEEDED;
        String escape = dialects.size() % 3 == 0 ? "\\" : "";
        boolean odd = dialects.size() % 2 == 1;
        dialects.add(new TextDialect(separator, "\"", mode, escape, nullText, odd, odd));
      }
    }
    for (Schema schema :
        List.of(RandomRows.SCALARS, RandomRows.NESTED, Schema.parse("only:long"))) {
      List<Tuple> rows = new RandomRows(1).rows(schema, 200);
      for (TextDialect dialect : dialects) {
        assertThat(written(rows, dialect, true))
            .as("%s", dialect)
            .isEqualTo(written(rows, dialect, false));
      }
    }
  }

  @Test
  public void numbersAndDatesAreSpelledAsEverywhereElse() throws IOException {
    Schema schema = Schema.parse("n:long,x:double,day:date");
    Random random = new Random(2);
    List<Tuple> rows = new ArrayList<>();
    StringBuilder expected = new StringBuilder("n,x,day\n");
    for (int i = 0; i < 50_000; i++) {
      long whole = i < 20 ? (long) Math.pow(10, i / 2) - i % 2 : random.nextLong() >> (i % 64);
      double real = whole / Math.pow(10, random.nextInt(12)) * (i % 9 == 0 ? -1 : 1);
      LocalDate day = LocalDate.ofEpochDay((random.nextInt() >> (7 + i % 25)));
      rows.add(Tuple.of(schema, whole, real, day));
      expected.append(whole + "," + ValueText.ofDouble(real) + "," + day + "\n");
    }
    assertThat(written(rows, TextDialect.CSV, true)).isEqualTo(expected.toString());
  }

  private static String written(List<Tuple> rows, TextDialect dialect, boolean inBatch)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Batch batch = new Batch(rows.get(0).schema());
    try (TextRowWriter writer = new TextRowWriter(out, batch.schema(), dialect)) {
      writer.write(rows.get(0));
      for (Tuple row : rows.subList(1, rows.size())) {
        if (inBatch) {
          batch.add(row);
        } else {
          writer.write(row);
        }
      }
      writer.write(batch);
    }
    return out.toString(UTF_8);
  }
}
