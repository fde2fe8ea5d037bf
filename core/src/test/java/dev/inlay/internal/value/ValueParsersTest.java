package dev.inlay.internal.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.junit.Test;

public class ValueParsersTest {
  private final Random random = new Random(3);

  private static Object parse(String type, String text) {
    Tuple row = new Tuple(Schema.parse("v:" + type));
    byte[] bytes = text.getBytes(UTF_8);
    return ValueParsers.of(row.column(0).type(), Spelling.STANDARD)
            .parse(bytes, 0, bytes.length, row, 0)
        ? row.get(0)
        : "refused";
  }

  @Test
  public void readsBackEveryValueThatInlayWrites() {
    for (Schema schema : List.of(RandomRows.SCALARS, RandomRows.NESTED)) {
      List<ValueParser> parsers =
          schema.columns().stream()
              .map(column -> ValueParsers.of(column.type(), Spelling.STANDARD))
              .toList();
      for (Tuple row : new RandomRows(1).rows(schema, 1000)) {
        Tuple back = new Tuple(schema);
        for (int i = 0; i < row.size(); i++) {
          if (!row.isNull(i)) {
            byte[] text = ValueText.of(row, i).getBytes(UTF_8);
            assertThat(parsers.get(i).parse(text, 0, text.length, back, i))
                .as(ValueText.of(row, i))
                .isTrue();
          }
        }
        assertThat(back).isEqualTo(row);
      }
    }
  }

  @Test
  public void readsBackTheLeastAndGreatestOfEveryTypeThatIsHeldAsALong() {
    for (Column column : RandomRows.SCALARS.columns()) {
      Type type = column.type();
      if (type.storage() == Storage.LONG) {
        for (long stored : new long[] {LongRange.of(type).least(), LongRange.of(type).greatest()}) {
          Tuple row = new Tuple(Schema.of(column));
          Tuple back = new Tuple(row.schema());
          row.setLong(0, stored);
          byte[] text = ValueText.of(row, 0).getBytes(UTF_8);
          assertThat(ValueParsers.of(type, Spelling.STANDARD).parse(text, 0, text.length, back, 0))
              .as("%s as %s", ValueText.of(row, 0), type)
              .isTrue();
          assertThat(back).isEqualTo(row);
        }
      }
    }
  }

  @Test
  public void aRareSpellingIsReadButIsNoSignOfADate() {
    for (String text :
        List.of(
            "2024-01-01t12:00",
            "2024-01-01T12:00:00.",
            "2024-01-01T12:00+01:00:30",
            "+10000000-01-01")) {
      assertThat(parse("timestamptz(ms)", text)).as(text).isInstanceOf(Instant.class);
      assertThat(new DateText(List.of()).scan(text.getBytes(UTF_8), 0, text.length()))
          .as(text)
          .isFalse();
    }
  }

  @Test
  public void refusesWhatWouldBeLost() {
    for (String pair :
        List.of(
            "byte 128",
            "ubyte -1",
            "long 9223372036854775808",
            "long 1.5",
            "long 1e999999999",
            "long NaN",
            "ulong 18446744073709551616",
            "double 1d",
            "double 1f",
            "double 0x1p3",
            "double 1e999",
            "double .",
            "double 1e",
            "float 1e39",
            "decimal(4,2) 0.125",
            "decimal(4,2) 100",
            "date 2023-02-29",
            "date 2023-02-28T01:00",
            "time 24:00:01",
            "timestamp 2021-01-01T24:00",
            "timestamp 2021-01-01T00:00:00.0000001",
            "timestamp 2021-01-01T00:00Z",
            "timestamp(ns) 9999-01-01",
            "boolean perhaps",
            "enum(a) b",
            "uuid 1-2-3-4-5",
            "bytes \\xf",
            "json {",
            "list<int> [1]x",
            "list<int> [[1]]",
            "struct<a:int> {\"b\":1}",
            "map<int,int> {\"1\":1,\"1\":2}")) {
      assertThat(parse(pair.split(" ")[0], pair.split(" ")[1])).as(pair).isEqualTo("refused");
    }
    assertThat(parse("int", "1.0e3")).isEqualTo(1000);
    assertThat(parse("decimal(4,2)", "-0.100")).isEqualTo(new BigDecimal("-0.10"));
  }

  @Test
  public void shortcutsAgreeWithTheJdk() {
    int taken = 0;
    for (int round = 0; round < 100_000; round++) {
      StringBuilder built = new StringBuilder();
      for (int left = random.nextInt(22); left > 0; left--) {
        built.append(
            random.nextInt(9) == 0
                ? "..-/:é".charAt(random.nextInt(6))
                : (char) ('0' + random.nextInt(10)));
      }
      String text = built.toString();
      byte[] bytes =
          text.concat(round % 2 == 0 ? "-.1".repeat(6) : "7".repeat(18)).getBytes(ISO_8859_1);
      long integer = QuickValues.integer(bytes, 0, text.length());
      if (integer != QuickValues.OTHER) {
        assertThat(Long.toString(integer)).isEqualTo(text);
        taken++;
      }
      double real = QuickValues.real(bytes, 0, text.length());
      if (!Double.isNaN(real)) {
        assertThat(Double.valueOf(real)).as(text).isEqualTo(Double.valueOf(text));
        taken++;
      }
    }
    assertThat(taken).isGreaterThan(40_000);
    for (long day = -719_528; day < 2_932_896; day += 1 + random.nextInt(60)) {
      assertThat(
              QuickValues.date((LocalDate.ofEpochDay(day) + " ".repeat(16)).getBytes(UTF_8), 0, 10))
          .isEqualTo(day);
    }
  }

  @Test
  public void longRealsAreRoundedAsTheJdkDoesEvenAtATie() {
    Random random = new Random(5);
    for (int round = 0; round < 100_000; round++) {
      double near = random.nextDouble() * Math.pow(10, random.nextInt(-3, 11));
      near = round % 10 == 0 ? Math.nextDown(Math.scalb(1.0, random.nextInt(30))) : near;
      BigDecimal tie = new BigDecimal(near).add(new BigDecimal(Math.ulp(near) / 2));
      RoundingMode mode = random.nextBoolean() ? RoundingMode.UP : RoundingMode.DOWN;
      BigDecimal number = tie.round(new MathContext(random.nextInt(9, 21), mode));
      String text = number.setScale(Math.max(1, number.scale())).toPlainString();
      byte[] bytes = (text + "7".repeat(16)).getBytes(UTF_8);
      assertThat(Double.valueOf(QuickValues.real(bytes, 0, text.length())))
          .as(text)
          .isEqualTo(Double.valueOf(text));
    }
  }
}
