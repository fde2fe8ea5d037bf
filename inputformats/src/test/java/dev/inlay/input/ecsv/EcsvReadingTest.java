package dev.inlay.input.ecsv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.input.TupleReader;
import dev.inlay.input.ecsv.internal.EcsvFormat;
import dev.inlay.input.fits.FormatReading;
import dev.inlay.tuple.Type;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class EcsvReadingTest {
  /** The header as astropy 8 writes it for masks, arrays and mixins, shortened. */
  private static final String MIXINS =
      """
      # %ECSV 1.0
      # ---
      # datatype:
      # - {name: '# a "b"', datatype: string}
      # - {name: s, datatype: string}
      # - {name: s.mask, datatype: bool}
      # - {name: g, datatype: string, subtype: 'int64[2]'}
      # - {name: g.mask, datatype: string, subtype: 'bool[2]'}
      # - {name: c.ra, unit: deg, datatype: float64, description: "Right\\
      #     \\ ascension \\xE9"}
      ## a note
      # meta: !!omap
      # - __serialized_columns__:
      #     c:
      #       ra: !astropy.table.SerializedColumn
      #         unit: &id001 !astropy.units.Unit {unit: deg}
      #         value: !astropy.table.SerializedColumn {name: c.ra}
      #         wrap_angle: !astropy.coordinates.Angle {unit: *id001, value: 360.0}
      #     g:
      #       data: !astropy.table.SerializedColumn {name: g}
      #       mask: !astropy.table.SerializedColumn {name: g.mask}
      #     s:
      #       data: !astropy.table.SerializedColumn {name: s}
      #       mask: !astropy.table.SerializedColumn {name: s.mask}
      # - other: !!python/tuple [1, !!java.io.File x]
      # schema: astropy-2.0
      "# a ""b""\" "s" "s.mask" "g" "g.mask" "c.ra"
      "x
      y" "" False [0,1] [false,true] 1.5
      "" b True [2,3] [true,true] ""
      """;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private FormatReading read(String text) throws IOException {
    return FormatReading.of(new EcsvFormat(), folder.newFile(), text.getBytes(UTF_8));
  }

  private static String ecsv(String yaml, String body) {
    return "# %ECSV 1.0\n# ---\n# " + yaml.replace("\n", "\n# ") + "\n" + body;
  }

  private static String pairs(String more, String body) {
    return ecsv(
        "datatype: [{name: n, datatype: int32}, {name: s, datatype: string}]\n" + more, body);
  }

  private FormatReading column(String datatype, String... cells) throws IOException {
    String quoted =
        Stream.of(cells)
            .map(cell -> '"' + cell.replace("\"", "\"\"") + "\"\n")
            .collect(Collectors.joining());
    return read(ecsv("datatype: [{name: v, datatype: " + datatype + "}]", "v\n" + quoted));
  }

  private void assertCell(String datatype, String cell, String type, String value)
      throws IOException {
    FormatReading file = column(datatype, cell, "");
    assertThat(file.schema().column(0).type()).isEqualTo(Type.parse(type));
    assertThat(file.rows()).containsExactly(value, "null");
  }

  @Test
  public void masksBecomeNullsAndTagsAreTolerated() throws IOException {
    FormatReading file = read(MIXINS);
    assertThat(file.schema().names()).containsExactly("# a \"b\"", "s", "g", "c.ra");
    assertThat(file.schema().column("c.ra").unit()).isEqualTo("deg");
    assertThat(file.schema().column("c.ra").description()).isEqualTo("Right ascension é");
    assertThat(file.rows()).containsExactly("x\ny||[0,null]|1.5", "null|null|[null,null]|null");
    assertThat(file.rows("c.ra", "s")).containsExactly("1.5|", "null|null");
  }

  @Test
  public void everyDatatype() throws IOException {
    assertCell("bool", "True", "boolean", "true");
    assertCell("int8", "-128", "int8", "-128");
    assertCell("uint64", "18446744073709551615", "uint64", "18446744073709551615");
    assertCell("float16", "6.55e+04", "float", "65504.0");
    assertCell("float32", "nan", "float", "NaN");
    assertCell("float128", "-inf", "double", "-Infinity");
    assertCell(
        "complex64",
        "(1e+02-2.5e-01j)",
        "struct<real:float,imag:float>",
        "{\"real\":100.0,\"imag\":-0.25}");
    assertCell(
        "complex128", "-3j", "struct<real:double,imag:double>", "{\"real\":0.0,\"imag\":-3.0}");
    assertCell("'datetime64[D]'", "2020-01-02", "date", "2020-01-02");
    assertCell("'datetime64[s]'", "NaT", "timestamp", "null");
    assertCell("string", " null", "string", " null");
  }

  @Test
  public void subtypes() throws IOException {
    assertCell("string, subtype: json", "{\"a\":[1]}", "json", "{\"a\":[1]}");
    assertCell(
        "string, subtype: 'int16[2,null]'",
        " [[1, null] ,[ ]]",
        "list<list<int16>>",
        "[[1,null],[]]");
    assertCell(
        "string, subtype: 'bool[null]'",
        "[\"True\",False,true]",
        "list<boolean>",
        "[true,false,true]");
    assertCell(
        "string, subtype: 'string[2]'", "[\"a,]\",\"null\"]", "list<string>", "[\"a,]\",\"null\"]");
    assertCell("string, subtype: 'float64[null]'", "null", "list<double>", "null");
    assertCell("string, subtype: 'polygon[3]'", "[1]", "string", "[1]");
    assertThat(
            column(
                    "string, subtype: 'int8[null]'",
                    "1",
                    "[1",
                    "[1,]",
                    "[[1]]",
                    "[1]2",
                    "[300]",
                    "[1 2]")
                .rows())
        .hasSize(7)
        .allMatch(row -> row.contains("not of type"));
  }

  @Test
  public void aBareNullIsMissingExceptInAstropysText() throws IOException {
    String body = "n,s\nnull,null\n1,\"null\"\n";
    FormatReading gaia = read(pairs("delimiter: ','", body));
    FormatReading astropy = read(pairs("delimiter: ','\nschema: astropy-2.0", body));
    assertThat(firstRow(gaia)).containsExactly(null, null);
    assertThat(firstRow(astropy)).containsExactly(null, "null");
  }

  private static List<Object> firstRow(FormatReading file) throws IOException {
    try (TupleReader reader =
        TupleEcsvInputFormat.builder(file.file().path()).build().open(new Configuration())) {
      return reader.next().toList();
    }
  }

  @Test
  public void typedAndResavedFilesReadLikeCleanOnes() throws IOException {
    String spaces = "\uFEFF\n" + pairs("", "\n  n   s \n\n 1   \"a b\" \n# note\n   \n22  c");
    String commas = pairs("delimiter: ','", "n,  s\n1,  \"a b\"\n22, c \n");
    for (String text : List.of(spaces, commas)) {
      for (String lineEnd : List.of("\n", "\r\n", "\r")) {
        assertThat(read(text.replace("\n", lineEnd)).rows()).containsExactly("1|a b", "22|c");
      }
    }
  }

  @Test
  public void rowsThatLookLikeCommentsAreKept() throws IOException {
    FormatReading file = read(ecsv("datatype: [{name: s, datatype: string}]", "s\n#1\nb\n"));
    assertThat(file.rows()).containsExactly("#1", "b");
    assertThat(file.with("comment", "#").rows()).containsExactly("b");
  }

  @Test
  public void aHashLineIsACommentOnlyIfItIsNoRecord() throws IOException {
    String columns = "datatype: [{name: s, datatype: string}, {name: n, datatype: int64}]";
    FormatReading file =
        read(
            ecsv(columns, "s n\n#a 1\n# note\n#a longer note\n# 2\nb 3\n# an \"odd quote\n#c 4\n"));
    assertThat(file.rows()).containsExactly("#a|1", "#|2", "b|3", "#c|4");
    for (int size : new int[] {1, 7, 64}) {
      assertThat(file.rowsInParts(size)).isEqualTo(file.rows());
    }
    assertThat(read(ecsv(columns, "s n\n#a x\n")).rows())
        .singleElement()
        .asString()
        .contains("field 2", "\"x\"");
    // A quote in a comment must not take the rows after it along in silence.
    assertThat(read(ecsv(columns, "s n\n# an \"odd quote\nb 3\nc\" 4\n")).rows())
        .singleElement()
        .asString()
        .contains("4 fields");
  }

  @Test
  public void everySplitSizeGivesTheSameRows() throws IOException {
    for (String delimiter : List.of(" ", ",")) {
      StringBuilder body = new StringBuilder("n" + delimiter + "s\n");
      List<String> expected = new ArrayList<>();
      for (int n = 0; n < 60; n++) {
        String value = n % 3 == 0 ? "a\n# b, c" : "é" + n;
        body.append(n)
            .append(delimiter)
            .append(n % 3 == 0 ? '"' + value + '"' : value)
            .append('\n');
        expected.add(n + "|" + value);
      }
      String text = pairs("delimiter: '" + delimiter + "'", body.toString());
      FormatReading file = read(text);
      for (int size : new int[] {1, 7, 64, 500}) {
        assertThat(file.rowsInParts(size)).isEqualTo(expected);
      }
      File archive = new File(folder.newFolder(), "a.ecsv.gz");
      assertThat(
              FormatReading.of(new EcsvFormat(), archive, FormatReading.gzip(text.getBytes(UTF_8)))
                  .rows())
          .isEqualTo(expected);
    }
  }

  @Test
  public void aBadValueGivesItsLine() throws IOException {
    List<String> rows = read(pairs("", "n s\n1 a\nx b\n3 c\n")).rows();
    assertThat(rows.get(1)).contains("line 7", "field 1", "\"n\"", "\"x\"");
    assertThat(rows.get(2)).isEqualTo("3|c");
  }

  private void assertRefused(String text, String... words) throws IOException {
    assertThatThrownBy(read(text)::schema)
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  public void aWrongHeaderIsRefusedWithItsCause() throws IOException {
    assertRefused("n,s\n1,a\n", "%ECSV", "InputBuilder.format()");
    assertRefused(pairs("", ""), "truncated");
    assertRefused(pairs("", "s n\n"), "Column 1", "line 5");
    assertRefused(pairs("", "n,s\n"), "delimiter");
    assertRefused(pairs("delimiter: ';'", "n;s\n"), "space or a comma");
    assertRefused(pairs("meta: a: b", "n s\n"), "YAML at line 4");
    assertRefused(pairs("meta: " + "[".repeat(5000), "n s\n"), "YAML");
    assertRefused(ecsv("datatype: [{name: v, datatype: int7}]", "v\n"), "\"v\"", "int7");
    assertRefused(ecsv("datatype: [&a {name: v, datatype: bool}, *a]", "v v\n"), "two columns");
  }

  @Test(timeout = 60_000)
  public void aliasesAreNeverExpanded() throws IOException {
    StringBuilder meta = new StringBuilder("meta:\n  __serialized_columns__: &a0\n    self: *a0");
    for (int level = 1; level < 60; level++) {
      meta.append(
          "\n    k%s: &a%s {x: *a%s, y: *a%s}".formatted(level, level, level - 1, level - 1));
    }
    assertThat(read(pairs(meta.toString(), "n s\n1 a\n")).rows()).containsExactly("1|a");
  }

  @Test(timeout = 120_000)
  public void damageGivesRowsOrAClearError() throws IOException {
    Random random = new Random(6);
    byte[] marks = "\"'[]{},: \n\r#&*!\\-0%<|".getBytes(UTF_8);
    File file = folder.newFile();
    int refused = 0;
    int runs = 1200;
    for (int run = 0; run < runs; run++) {
      byte[] content = MIXINS.getBytes(UTF_8);
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        int at = random.nextInt(random.nextBoolean() ? 0 : content.length - 70, content.length);
        content[at] =
            random.nextInt(4) == 0 ? (byte) random.nextInt() : marks[random.nextInt(marks.length)];
      }
      try {
        FormatReading.of(new EcsvFormat(), file, content).rows();
      } catch (DataException e) {
        assertThat(e.getMessage()).contains("ECSV");
        refused++;
      }
    }
    assertThat(refused).isBetween(runs / 10, runs * 9 / 10);
  }
}
