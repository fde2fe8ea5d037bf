package dev.inlay.internal.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.internal.value.JsonRows;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;

public class ExpressionTest {
  private static final Schema SCHEMA =
      Schema.parse("n:int,x:double,d:decimal(9,2),s:string,t:timestamp,b:boolean");
  private static final Tuple ROW =
      Tuple.of(
          SCHEMA,
          7,
          2.5,
          new BigDecimal("1.10"),
          "é",
          LocalDateTime.parse("1969-12-31T23:05:09"),
          true);

  /** Each expression, and after the arrow the same in SQL where that differs. */
  private static final String CASES =
      """
      n + 1
      -n * 3 - 2 - n
      n / 2
      n % 4
      n % 0
      x * n + 0.5
      d + d
      d * d - n
      d < x
      n >= 7 and x < 3
      b or n > 100
      b and n > 100
      not b
      n != 7
      x == null -> x is null
      null != s -> s is not null
      x ?? n -> coalesce(x, n)
      b ? n : x -> case when b then n else x end
      n > 0 ? 'up' : lower(s) -> case when n > 0 then 'up' else lower(s) end
      b ? s : upper(s) -> case when b then s else upper(s) end
      s + '!' -> s || '!'
      s > 'z'
      n =~ [1, 7] -> n in (1, 7)
      s !~ ['a', 'b'] -> s not in ('a', 'b')
      col('n') -> n
      date(t) -> t::date
      date(t) + 2 -> t::date + 2
      date(t) - date('1969-01-01') -> t::date - date '1969-01-01'
      t < '1970-01-01'
      t > date(t) -> t > t::date
      year(t) * 10000 + month(t) * 100 + day(t)
      hour(t) * 10000 + minute(t) * 100 + second(t)
      weekday(t) -> isodow(t)
      epoch(t)
      abs(-n) + abs(d)
      round(x) + round(x / 3, 2)
      floor(x) + ceil(x) + pow(x, 2) + sqrt(4)
      length(upper(trim(s)))
      contains(s, 'é') && startsWith(s, '') -> contains(s, 'é') and starts_with(s, '')
      long(x) -> trunc(x)
      long(-x) -> trunc(-x)
      s + '//' -> s || '//'
      double(string(n)) -> n::double
      substring(s + 'abc', 1, 3) -> (s || 'abc')[2:3]
      substring(s + 'abc', -2) + substring(s, 5, 2) -> (s || 'abc')[-2:]
      replace(s + 'a.a', '.', '$1') -> replace(s || 'a.a', '.', '$1')
      extract(s + 'x12y', 'x([0-9]+)') -> regexp_extract(s || 'x12y', 'x([0-9]+)', 1)
      extract(s, 'z', 0) -> null
      date('31.1.2024', 'd.M.yyyy') + n -> strptime('31.1.2024', '%d.%m.%Y')::date + n
      date(20240100 + n, 'yyyyMMdd') -> strptime((20240100 + n)::text, '%Y%m%d')::date
      timestamp('1 Feb 2024 07:08', 'd MMM yyyy HH:mm') -> strptime('1 Feb 2024 07:08', '%d %b %Y %H:%M')
      cast(x / 3, 'decimal(5,2)') -> (x / 3)::decimal(5,2)
      cast(d, 'float') -> d::float
      cast(x, 'short') -> trunc(x)::smallint
      cast(b, 'int') + cast(n, 'ubyte') -> b::int + n
      cast(n, 'boolean') -> n::boolean
      cast(t, 'time') -> t::time
      cast(date(t), 'timestamp(ms)') -> t::date::timestamp
      isnan(x / 0 - x / 0) and not isnan(x) -> isnan(x / 0 - x / 0) and not isnan(x)
      round(degrees(atan2(x, n)), 6)
      """;

  @Test
  public void resultsAreDuckDbsWithAndWithoutNulls() throws SQLException, IOException {
    List<Tuple> rows = List.of(ROW, new Tuple(SCHEMA), ROW.copy(), ROW.copy());
    rows.get(2).set("b", null);
    rows.get(3).set("n", null);
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute(
          "create table r (n int, x double, d decimal(9,2), s text, t timestamp, b boolean)");
      for (Tuple row : rows) {
        sql.execute(
            row.toList().stream()
                .map(value -> value == null ? "null" : "'" + value + "'")
                .collect(Collectors.joining(",", "insert into r values (", ")")));
      }
      for (String line : CASES.lines().toList()) {
        String[] forms = line.split(" -> ", -1);
        Expression expression = parse(forms[0]);
        Type type = expression.compile(SCHEMA).type();
        try (ResultSet expected =
            sql.executeQuery("select (" + forms[forms.length - 1] + ")::text from r")) {
          for (Tuple row : rows) {
            assertThat(expected.next()).isTrue();
            String text = expected.getString(1);
            Object value =
                type.kind() == Kind.LONG && text != null
                    ? (Object) (long) Double.parseDouble(text)
                    : text == null ? null : ValueParsers.parse(text, type);
            assertThat(expression.apply(row)).as("%s on %s", line, row).isEqualTo(value);
          }
        }
      }
    }
  }

  @Test
  public void aConditionNamesItsColumnsAndRunsOnThoseAlone() throws IOException {
    Expression test = parse("col('S') != 'a' and (N > 1 or n < x)");
    List<String> columns = test.condition(SCHEMA).columns();
    assertThat(columns).containsExactly("n", "x", "s");
    Schema narrow = SCHEMA.select(columns);
    assertThat(test.condition(narrow).test(Tuple.of(narrow, 2, null, "b"))).isTrue();
    assertThat(test.condition(narrow).test(Tuple.of(narrow, 2, null, null))).isFalse();
    assertThatThrownBy(() -> parse("n + 1").condition(SCHEMA))
        .hasMessageContaining("true or false");
  }

  @Test
  public void listsStructsAndMapsHaveParts() throws IOException {
    Schema schema =
        Schema.parse("l:list<long>,p:struct<x:double,tags:list<string>>,m:map<string,long>");
    Tuple row = new Tuple(schema);
    byte[] json =
        "{\"l\":[5,6],\"p\":{\"x\":1.5,\"tags\":[\"a\"]},\"m\":{\"k\":3}}".getBytes(UTF_8);
    new JsonRows(schema).read(json, json.length, row);
    List<Object> found = new ArrayList<>();
    for (String text :
        List.of(
            "l[0]",
            "l[-1]",
            "l[2]",
            "p.x",
            "col('p')['tags'][0]",
            "m['k'] + m.k",
            "m.z",
            "length(l)")) {
      found.add(parse(text).apply(row));
      assertThat(parse(text).apply(new Tuple(schema))).isNull();
    }
    assertThat(found).containsExactly(5L, 6L, null, 1.5, "a", 6L, null, 2L);
  }

  @Test(timeout = 60_000)
  public void aCastThatOverflowsAndASearchWithoutEndFail() {
    assertThatThrownBy(() -> parse("cast(n * 100, 'byte')").apply(ROW))
        .hasMessageContaining("cannot hold 700");
    assertThatThrownBy(() -> parse("extract('" + "a".repeat(60) + "', '(.*a){25}b')").apply(ROW))
        .hasMessageContaining("backtracks");
  }

  @Test
  public void theEndOfTheDayIsAfterNoon() throws IOException {
    assertThat(parse("t < '24:00:00'").test(Tuple.of(Schema.parse("t:time"), LocalTime.NOON)))
        .isTrue();
  }

  @Test
  public void typesAreKnownWithoutRows() {
    assertThat(
            Stream.of("n + 1", "n / 1", "d * d", "date(t)", "b ? null : s", "n < x")
                .map(text -> parse(text).compile(SCHEMA).type().toString()))
        .containsExactly("long", "double", "decimal(18,4)", "date", "string", "boolean");
  }

  @Test
  public void aWrongTypeOrNameIsRefusedWithoutRows() {
    Map.of(
            "s * 2",
            "string",
            "n + t",
            "timestamp",
            "n && b",
            "true or false",
            "tmp + 1",
            "\"tmp\"",
            "n == '7'",
            "string",
            "t < 'soon'",
            "soon",
            "date(n)",
            "a date",
            "foo(n)",
            "no function",
            "abs(n, n)",
            "one argument",
            "n +",
            "cannot be read")
        .forEach(ExpressionTest::assertRefused);
  }

  @Test
  public void javaStatementsAndLoopsAreNotPartOfTheLanguage() {
    for (String text :
        List.of(
            "s.length()",
            "s.class",
            "s['class']",
            "new('java.util.Date')",
            "java.lang.Math.abs(n)",
            "math:abs(n)",
            "n = 3",
            "var a = 1",
            "n; x",
            "while (b) { n }",
            "for (i : 1 .. 3) n",
            "(a -> a)(n)",
            "`${n}`",
            "~/a/",
            "1 .. 9",
            "s instanceof String",
            "",
            "n x")) {
      assertRefused(text, "expression");
    }
  }

  @Test(timeout = 60_000)
  public void sizeAndDepthAreLimited() throws IOException {
    assertRefused("n" + " + n".repeat(2000), "4000 characters");
    assertRefused("(".repeat(1900) + "n" + ")".repeat(1900), "deep");
    assertThat(parse("abs((".repeat(15) + "n" + "))".repeat(15)).apply(ROW)).isEqualTo(7L);
  }

  @Test
  public void wholeNumbersDoNotWrapAround() {
    assertThatThrownBy(() -> parse("n * 9223372036854775807").apply(ROW))
        .hasMessageContainingAll("line 1", "overflow");
  }

  private static Expression parse(String text) {
    return new Expression(text, "line 1");
  }

  private static void assertRefused(String text, String phrase) {
    assertThatThrownBy(() -> parse(text).compile(SCHEMA).type(), text)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(phrase);
  }

  @Test
  public void twoSlashesDoNotHideTheRest() {
    assertRefused("n // 2", "floor(a / b)");
    assertRefused("s == 'a\\'' // 'b'", "floor(a / b)");
  }

  @Test
  public void aLongIsExactOrRefused() throws IOException {
    assertThat(parse("long(pow(2, 62))").apply(ROW)).isEqualTo(1L << 62);
    assertThatThrownBy(() -> parse("long(x / 0)").apply(ROW))
        .hasMessageEndingWith("A long cannot hold Infinity.");
    assertThatThrownBy(() -> parse("date(t) + 10000000000").apply(ROW))
        .hasMessageContainingAll("line 1", "overflow");
  }

  @Test
  public void aFloatEqualsTheNumberThatItPrintsAs() throws IOException {
    Tuple row = Tuple.of(Schema.parse("f:float,g:float"), 12.3f, -12.3f);
    for (String text : List.of("f == 12.3", "12.3 >= f", "g =~ [-12.3]", "f < 12.3000002")) {
      assertThat(parse(text).test(row)).as(text).isTrue();
    }
  }

  @Test
  public void aSpellingOfNullIsNoConstant() {
    assertRefused("t < 'NA'", "not of type timestamp");
  }
}
