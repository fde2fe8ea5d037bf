package dev.inlay.input;

import static dev.inlay.input.InputTesting.conf;
import static dev.inlay.input.InputTesting.inSplits;
import static dev.inlay.input.InputTesting.texts;
import static dev.inlay.input.InputTesting.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.sql.SQLException;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class UnifyingTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  private Path parquet(String name, String query) throws SQLException {
    return InputTesting.parquet(temporary.getRoot(), name + ".parquet", query);
  }

  @Test
  public void columnsMatchByNameAndWidenAcrossFormats() throws Exception {
    Input input =
        Input.of(
            parquet("a", "select 1::int k, 1.5::decimal(3,1) d, date '2020-01-02' t"),
            parquet(
                "b", "select timestamp '2021-01-01 03:00' t, 2.25::decimal(25,2) d, 2::bigint k"),
            write(temporary.getRoot(), "c.csv", "d,k,t\n7,3,2022-01-01\n"));
    assertThat(input.schema(conf())).hasToString("k:long,d:decimal(25,2),t:timestamp");
    assertThat(inSplits(input, 50))
        .map(Tuple::toString)
        .containsExactly(
            "[1, 1.50, 2020-01-02T00:00]",
            "[2, 2.25, 2021-01-01T03:00]",
            "[3, 7.00, 2022-01-01T00:00]");
  }

  @Test
  public void commaAndTabSeparatedFilesInferTheirTypesTogether() throws Exception {
    Input input =
        Input.of(
            write(temporary.getRoot(), "a.csv", "x,n,code\n1,,7\n"),
            write(temporary.getRoot(), "b.tsv", "code\tx\tn\na,b\t2.5\t3\n"));
    assertThat(input.schema(conf())).hasToString("x:double,n:long,code:string");
    assertThat(inSplits(input, 5))
        .map(Tuple::toString)
        .containsExactly("[1.0, null, 7]", "[2.5, 3, a,b]");
  }

  @Test
  public void aColumnThatOnlyFolderNamesHoldIsNotDroppedSilently() throws Exception {
    write(temporary.getRoot(), "year=2020/k=1/a.csv", "k\n1\n");
    write(temporary.getRoot(), "year=2021/k=2/a.csv", "k\n2\n");
    try (TupleReader reader = Input.of(InputTesting.path(temporary.getRoot())).open(conf())) {
      assertThat(reader.warnings()).singleElement().asString().contains("year=2020");
    }
  }

  @Test
  public void aColumnOfNullsFitsWhateverTypeItsWriterGaveIt() throws Exception {
    Input input =
        Input.of(
            parquet("a", "select null::double s, 1 n"),
            parquet("b", "select 'x' s, null::varchar n"),
            write(temporary.getRoot(), "c.csv", "n,s\n,y\n"),
            parquet("d", "select null s, 2::bigint n"));
    assertThat(input.schema(conf())).hasToString("s:string,n:long");
    assertThat(inSplits(input, 50))
        .map(Tuple::toString)
        .containsExactly("[null, 1]", "[x, null]", "[y, null]", "[null, 2]");
  }

  @Test
  public void oneLateValueKeepsAClash() throws Exception {
    Path text = parquet("a", "select 'x' v");
    Path late = parquet("b", "select if(range = 4999, 1.5::double, null) v from range(5000)");
    assertThatThrownBy(() -> Input.of(text, late).schema(conf()))
        .hasMessageContaining("no type holds both");
  }

  @Test
  public void nestedValuesWidenToo() throws Exception {
    Path a = parquet("a", "select [{'x': 1::smallint, 'y': 'p'}, null] v");
    Path b = parquet("b", "select [{'y': 'q', 'x': 0.5::double}] v");
    assertThat(texts(Input.of(a, b))).containsExactly("[[[1.0, p], null]]", "[[[0.5, q]]]");
  }

  @Test
  public void aMissingExtraOrClashingColumnIsNamedBeforeReading() throws Exception {
    Path both = parquet("both", "select 1 k, 2 v");
    Path one = parquet("one", "select 3 k");
    Path clash = parquet("clash", "select 4 k, [1] v");
    assertThatThrownBy(() -> Input.of(both, one).schema(conf()))
        .hasMessageContaining("one.parquet has no column \"v\"");
    assertThatThrownBy(() -> Input.of(one, both).schema(conf()))
        .hasMessageContaining("both.parquet has a column \"v\"");
    assertThatThrownBy(() -> Input.of(both, clash).schema(conf()))
        .hasMessageContaining("clash.parquet: column \"v\"");
    assertThat(texts(Input.builder(both, one, clash).columns("K").build()))
        .containsExactly("[1]", "[3]", "[4]");
    assertThat(texts(Input.builder(both, one).fields(0).build())).containsExactly("[1]", "[3]");
  }

  @Test
  public void aDeclaredSchemaMatchesByNameOrElseRenamesByPosition() throws Exception {
    Path file = parquet("a", "select 1 k, 2 v");
    Input reordered = Input.builder(file).schema(Schema.parse("v:double,k:string")).build();
    assertThat(texts(reordered)).containsExactly("[2.0, 1]");
    Input renamed = Input.builder(file).schema(Schema.parse("x:long,y:byte")).columns("y").build();
    assertThat(texts(renamed)).containsExactly("[2]");
    assertThatThrownBy(() -> renamed.with("schema-by-name", "true").schema(conf()))
        .hasMessageContaining("no column \"x\"");
    assertThatThrownBy(() -> Input.builder(file).type("k", Type.DATE).build().schema(conf()))
        .hasMessageContainingAll("a.parquet", "\"k\" is int", "date");
  }

  @Test
  public void aSchemaFileIsParquetOrAvro() throws Exception {
    Path data = write(temporary.getRoot(), "a.csv", "k\n1\n");
    String avro = "{'type':'record','name':'r','fields':[{'name':'k','type':['null','float']}]}";
    Path json = write(temporary.getRoot(), "s.avsc", avro.replace('\'', '"'));
    assertThat(Input.builder(data).schemaFile(json).build().schema(conf())).hasToString("k:float");
    Path like = parquet("like", "select 1::smallint k");
    assertThat(Input.builder(data).schemaFile(like).build().schema(conf())).hasToString("k:short");
  }

  @Test
  public void aDeclaredTypeConvertsOnlyWithoutLoss() throws Exception {
    String[][] cases = {
      {"[127, 128, -128, -129]", "byte", "[[127], [-128]]"},
      {"[-1, 1]", "ulong", "[[1]]"},
      {
        "[9007199254740992, 9007199254740993, 9223372036854775807]",
        "double",
        "[[9.007199254740992E15]]"
      },
      {"[0.5, 0.1, 'nan'::double]::double[]", "float", "[[0.5], [NaN]]"},
      {"[2, 2.5, 'inf'::double, 1e30]::double[]", "long", "[[2]]"},
      {"[0.1, 0.125]::double[]", "decimal(3,2)", "[[0.10]]"},
      {"[1.50, 1.55, 100.00]", "decimal(3,1)", "[[1.5]]"},
      {"[9223372036854775807, 1]", "decimal(18,2)", "[[1.00]]"},
      {"['12', 'x', '1e999999999']", "int", "[[12]]"},
      {"['a', 'c']", "enum(a,b)", "[[a]]"},
      {"['2020-01-02', '2020-01-02 00:00:01']::timestamp[]", "date", "[[2020-01-02]]"},
      {"['9999-01-01', '2000-01-01']::timestamp[]", "timestamp(ns)", "[[2000-01-01T00:00]]"},
      {"['ok', '\\xFF']::blob[]", "string", "[[ok]]"},
      {"[1, null]", "int not null", "[[1]]"}
    };
    for (String[] each : cases) {
      Path file = parquet("a", "select unnest(" + each[0] + ") v");
      Input.Builder input = Input.builder(file).schema(Schema.parse("v:" + each[1]));
      assertThatThrownBy(() -> texts(input.build()))
          .hasMessageContainingAll("a.parquet, row ", "column \"v\"", "InputBuilder.onError(");
      assertThat(texts(input.onError(DataPolicy.LENIENT).build())).hasToString(each[2]);
    }
  }
}
