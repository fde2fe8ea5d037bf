package dev.inlay.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.internal.compression.Compression;
import dev.inlay.output.text.QuoteMode;
import dev.inlay.output.text.internal.TextDialect;
import dev.inlay.output.text.internal.TextRowWriter;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Whatever a random dialect accepts, the reader gives back equal. */
public class TextRoundTripTest {
  private static final int DIALECTS = 600;
  private static final List<String> PIECES =
      List.of(
          ",", ";", "\t", "|", " ", "\"", "'", "\\", "^", "\n", "\r", "\r\n", "N", "\\N", "NA", "a",
          "ab", "é", "→", "1", "-", "#", "sep=", "\uFEFF", "\u001A");

  @Rule public final TemporaryFolder temp = new TemporaryFolder();
  private final Configuration conf = new Configuration();

  @Test
  public void rowsReadBackEqual() throws IOException {
    int compared = 0;
    for (int seed = 0; seed < DIALECTS; seed++) {
      Random random = new Random(seed * 7919L);
      TextDialect dialect = dialect(random);
      Schema schema = schema(random);
      Compression compression =
          seed % 4 == 0 ? pick(random, Compression.values()) : Compression.NONE;
      File file = temp.newFile(seed + ".csv" + compression.suffix());
      List<Tuple> written = new ArrayList<>();
      try (TextRowWriter writer =
          new TextRowWriter(compression.compress(new FileOutputStream(file)), schema, dialect)) {
        for (Tuple row : rows(schema, random)) {
          try {
            writer.write(row);
            written.add(row);
          } catch (DataException cannotHold) {
            assertThat(dialect.quoteMode() == QuoteMode.NEVER || schema.size() == 1).isTrue();
          }
        }
      }
      String description = "seed %d, %s, %s".formatted(seed, dialect, schema);
      try {
        assertThat(read(file, schema, dialect)).as(description).isEqualTo(written);
      } catch (IOException e) {
        throw new AssertionError(description, e);
      }
      compared += written.size();
    }
    assertThat(compared).isGreaterThan(DIALECTS * 10);
  }

  private static TextDialect dialect(Random random) {
    while (true) {
      try {
        return new TextDialect(
            pick(random, ",", ";", "\t", "|", " ", "||", "aba", "→", "-", ", "),
            pick(random, "\"", "\"", "'", ""),
            pick(random, QuoteMode.values()),
            pick(random, "", "", "\\", "^"),
            pick(random, "", "", "\\N", "NA", "1"),
            random.nextBoolean(),
            false);
      } catch (UsageException contradictory) {
        continue;
      }
    }
  }

  private static Schema schema(Random random) {
    List<Column> choices = new ArrayList<>(RandomRows.SCALARS.columns());
    choices.addAll(RandomRows.NESTED.columns());
    List<Column> columns = new ArrayList<>();
    for (int left = 1 + random.nextInt(4); left > 0; left--) {
      Type type =
          random.nextBoolean() ? Type.STRING : choices.get(random.nextInt(choices.size())).type();
      columns.add(Column.of("c" + left, type));
    }
    return Schema.of(columns);
  }

  private static List<Tuple> rows(Schema schema, Random random) {
    List<Tuple> rows = new RandomRows(random.nextLong()).rows(schema, 20);
    for (Tuple row : rows) {
      for (int i = 0; i < row.size(); i++) {
        if (schema.column(i).type().equals(Type.STRING) && !row.isNull(i)) {
          StringBuilder text = new StringBuilder();
          random.ints(random.nextInt(4), 0, PIECES.size()).forEach(n -> text.append(PIECES.get(n)));
          row.setString(i, text.toString());
        }
      }
    }
    return rows;
  }

  private List<Tuple> read(File file, Schema schema, TextDialect dialect) throws IOException {
    Input input =
        Input.builder(new Path(file.toURI()))
            .schema(schema)
            .build()
            .with("separator", dialect.separator())
            .with("quote", dialect.quote())
            .with("escape", dialect.escape())
            .with("no-header", String.valueOf(!dialect.header()))
            .withList("null", List.of(dialect.nullText()));
    try (TupleReader reader = input.open(conf)) {
      return reader.nextChunk(Integer.MAX_VALUE);
    }
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
