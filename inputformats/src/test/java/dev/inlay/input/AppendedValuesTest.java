package dev.inlay.input;

import static dev.inlay.input.InputTesting.conf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.scan.ListedInput;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.text.CellFormat;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** What an append makes of values whose type comes from the table and not from the user. */
public class AppendedValuesTest {
  /** A type, a value that a declaration would convert to it, and the result. */
  private static final String[][] ALTERED = {
    {"long", "02134", "2134"},
    {"long", "-007", "-7"},
    {"long", "+4712345678", "4712345678"},
    {"long", "1e3", "1000"},
    {"long", "1.0", "1"},
    {"long", "-0", "0"},
    {"int", "02134", "2134"},
    {"decimal(38,0)", "02134", "2134"},
    {"decimal(6,2)", "01.50", "1.50"},
    {"double", "02134", "2134.0"},
    {"double", "00.5", "0.5"},
    {"double", "9007199254740993", "9.007199254740992E15"},
    {"double", "1e-999", "0.0"},
    {"float", "16777217", "1.6777216E7"},
    {"boolean", "1", "true"},
    {"boolean", "no", "false"},
    {"date", "2021-04-25 00:00", "2021-04-25"},
    {"timestamptz", "2021-04-25 13:30", "2021-04-25T13:30:00Z"},
    {"timestamptz", "2021-04-25", "2021-04-25T00:00:00Z"}
  };

  private static final String[][] HARMLESS = {
    {"long", "-12", "-12"},
    {"long", " 0 ", "0"},
    {"long", "NA", "null"},
    {"long", "9007199254740993", "9007199254740993"},
    {"double", "3", "3.0"},
    {"double", "1e3", "1000.0"},
    {"double", "NaN", "NaN"},
    {"string", "012", "012"},
    {"boolean", "TRUE", "true"},
    {"date", "2021/04/25", "2021-04-25"},
    {"timestamp", "2021-04-25", "2021-04-25T00:00"},
    {"timestamp(ms)", "2021-04-25 13:30", "2021-04-25T13:30"},
    {"timestamp(ns)", "2021-04-25T13:30:00.000000001", "2021-04-25T13:30:00.000000001"},
    {"timestamptz", "2021-04-25T13:30+02:00", "2021-04-25T11:30:00Z"},
    {"time", "13:30", "13:30"},
    {"byte", "7", "7"},
    {"ulong", "18446744073709551615", "18446744073709551615"},
    {"float", "0.1", "0.1"},
    {"float", "3", "3.0"},
    {"decimal(6,2)", "1.5", "1.50"},
    {"decimal(22,2)", "9007199254740993", "9007199254740993.00"},
    {"decimal(50,0)", "9".repeat(45), "9".repeat(45)},
    {"enum(01,b)", "01", "01"},
    {"uuid", "00000000-0000-0000-0000-000000000001", "00000000-0000-0000-0000-000000000001"}
  };

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  /** Each line is the value of v. */
  public static final class WholeLines extends CellFormat {
    @Override
    public String name() {
      return "whole-lines";
    }

    @Override
    protected Cutter cutter(ReadOptions options) {
      return (line, cells) -> {
        cells.add("v", line.text());
        return true;
      };
    }
  }

  @Test
  public void aValueThatInferenceWouldNotGiveTheTypeIsBadUntilItIsDeclared() throws Exception {
    for (String[] each : ALTERED) {
      Schema table = Schema.parse("v:" + each[0]);
      List<String> converted = List.of("[" + each[2] + "]");
      for (Input input : inEveryKindOfFormat(each[1])) {
        assertThatThrownBy(() -> append(input, table), "%s as %s from %s", each[1], table, input)
            .isInstanceOf(DataException.class)
            .hasMessageContainingAll(input.toString(), "\"v\"", each[1], "InputBuilder.type()");
        assertThat(append(input.toBuilder().onError(DataPolicy.LENIENT).build(), table)).isEmpty();
        assertThat(append(input.toBuilder().type("v", table.column(0).type()).build(), table))
            .isEqualTo(converted);
        assertThat(append(input.toBuilder().schema(table).build(), table)).isEqualTo(converted);
      }
    }
  }

  @Test
  public void harmlessValuesAreAppended() throws Exception {
    for (String[] each : HARMLESS) {
      for (Input input : inEveryKindOfFormat(each[1])) {
        assertThat(append(input, Schema.parse("v:" + each[0])))
            .containsExactly("[" + each[2] + "]");
      }
    }
  }

  @Test
  public void aDeclarationIsNotOfferedWhereItWouldNotHelp() throws Exception {
    String[][] cases = {
      {"long", "1.5"}, {"timestamp", "2021-04-25T13:30Z"}, {"date", "03/04/2021"}
    };
    for (String[] each : cases) {
      for (Input input : inEveryKindOfFormat(each[1])) {
        assertThatThrownBy(() -> append(input, Schema.parse("v:" + each[0])))
            .hasMessageContainingAll(each[1], "wider type")
            .hasMessageNotContaining("InputBuilder.type()");
      }
    }
  }

  @Test
  public void declaringOneColumnLeavesTheOthersGuarded() throws Exception {
    Input input = Input.builder(write("a.csv", "a,b\n01,2\n3,04\n")).type("a", Type.LONG).build();
    assertThatThrownBy(() -> append(input, Schema.parse("a:long,b:long")))
        .hasMessageContainingAll("line 3", "\"04\"");
  }

  @Test
  public void textInsideListsAndStructsIsGuarded() throws Exception {
    Path file = parquet("a.parquet", "select unnest([[{'z': '7'}, null], [{'z': '07'}]]) v");
    Input input = Input.builder(file).onError(DataPolicy.LENIENT).build();
    assertThat(append(input, Schema.parse("v:list<struct<z:long>>")))
        .containsExactly("[[[7], null]]");
  }

  @Test
  public void spellingIsSettledByAllValuesWhetherOrNotTheSampleSawThem() throws Exception {
    for (int filler : new int[] {0, 100_000}) {
      assertThat(amid("double", "1.234", "2,5", filler)).containsExactly("[2.5]");
      assertThat(amid("double", "1.234", "2.5", filler)).containsExactly("[1.234]", "[2.5]");
      assertThat(amid("date", "03/04/2021", "25/04/2021", filler))
          .containsExactly("[2021-04-03]", "[2021-04-25]");
      assertThat(amid("date", "25/04/2021\n;03/04/2021\n;2021-01-02", "04/25/2021", filler))
          .containsExactly("[2021-01-02]");
    }
  }

  @Test
  public void chosenFieldsGoToTheColumnsOfTheirNames() throws Exception {
    Input input = Input.builder(write("a.csv", "b,x,a\n1,2,3\n")).fields(0, 2).build();
    assertThat(append(input, Schema.parse("a:long,b:long"))).containsExactly("[3, 1]");
  }

  /** The values that are kept of a file with semicolons, whose later value lies among nulls. */
  private List<String> amid(String type, String first, String later, int nulls) throws IOException {
    String filler = "0;\n".repeat(nulls);
    Path file =
        write("a.csv", "k;v\n;" + first + "\n" + filler + ";" + later + "\n" + filler + filler);
    Input input = Input.builder(file).columns("v").onError(DataPolicy.LENIENT).build();
    ScanPlan plan =
        ListedInput.of(input, conf()).planToAppend(Schema.parse("k:long,v:" + type), false);
    while (true) {
      try {
        return wholeFile(plan).stream().filter(row -> !row.equals("[null]")).toList();
      } catch (ReplanException e) {
        plan = plan.revise(List.of(e));
      }
    }
  }

  /** Reads as a task does, which starts again where a plain loop would go on. */
  private static List<String> wholeFile(ScanPlan plan) throws IOException {
    List<String> rows = new ArrayList<>();
    Tuple row = new Tuple(plan.schema());
    try (RowReader reader = plan.open(plan.files().get(0).whole())) {
      while (true) {
        try {
          if (!reader.next(row)) {
            return rows;
          }
          rows.add(row.toString());
        } catch (BadRecordException leftOut) {
          // The caller expects only the good rows.
        }
      }
    }
  }

  private List<Input> inEveryKindOfFormat(String value) throws Exception {
    return List.of(
        Input.of(write("a.csv", "v\n" + value + "\n")),
        Input.builder(write("a.lines", value + "\n")).format(WholeLines.class.getName()).build(),
        Input.of(parquet("a.parquet", "select '" + value + "' v")),
        Input.of(
            write(
                "a.ecsv",
                "# %ECSV 1.0\n# ---\n# datatype:\n# - {name: v, datatype: string}\nv\n\""
                    + value
                    + "\"\n")));
  }

  private static List<String> append(Input input, Schema table) throws IOException {
    List<String> rows = new ArrayList<>();
    try (TupleReader reader = ListedInput.of(input, conf()).planToAppend(table, false).open()) {
      for (Tuple row = reader.next(); row != null; row = reader.next()) {
        rows.add(row.toString());
      }
    }
    return rows;
  }

  private Path write(String name, String text) throws IOException {
    return InputTesting.write(temporary.getRoot(), name, text);
  }

  private Path parquet(String name, String query) throws Exception {
    return InputTesting.parquet(temporary.getRoot(), name, query);
  }
}
