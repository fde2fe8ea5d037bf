package dev.inlay.input.text.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.input.internal.options.KeyText;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class DialectsTest {
  private static final String CLEAN = "id,name,score\n1,Zoë,2.5\n2,Li,10\n";
  private static final String PLAIN = "id:long,name:string,score:double [1, Zoë, 2.5][2, Li, 10.0]";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private String table(String text, String... options) throws IOException {
    return new Texts(folder, options).add(text).table();
  }

  private String error(String text, String... options) throws IOException {
    return new Texts(folder, options).add(text).firstError();
  }

  @Test
  public void readsAFileHoweverItWasSaved() throws IOException {
    for (String text :
        List.of(
            CLEAN,
            CLEAN.strip(),
            CLEAN.replace(',', ';'),
            CLEAN.replace(',', ';').replace('.', ','),
            CLEAN.replace(',', '\t'),
            CLEAN.replace(',', '|'),
            "\uFEFF" + CLEAN,
            CLEAN.replace("\n", "\r"),
            CLEAN.replace("\n", "\r\r\n"),
            "\n" + CLEAN.replace("\n", "\n \n"),
            CLEAN + "\032",
            "Scores for March\n\n" + CLEAN,
            "Scores\n" + CLEAN,
            "Scores, March\nBy hand\n\n" + CLEAN,
            "Scores for March,,\n,,\n" + CLEAN,
            "Scores, March\n\n" + CLEAN.replace(',', ';').replace('.', ','),
            "sep=;\n" + CLEAN.replace(',', ';'),
            "\uFEFF\"sep=^\"\r\n" + CLEAN.replace(',', '^'),
            CLEAN.replace(",", ", "),
            CLEAN.replace(",", "  ; ").replace('.', ','),
            "Scores, March\n\n" + CLEAN.replaceAll("[^,\n]+", "\"$0\"").replace(",", ", "),
            CLEAN.replace("\n", ",\n"),
            CLEAN.replace("5\n", "5,\n").replace("0\n", "0,\n"),
            CLEAN.replaceAll("[^,\n]+", "\"$0\""))) {
      assertThat(table(text)).as(text).isEqualTo(PLAIN);
    }
  }

  @Test
  public void eachHeaderSaysWhetherBlanksAreData() throws IOException {
    String spaced = "n, s\n1, \"a, b\"\n2, \n3,c\n";
    String tight = "n,s\n4, d\n";
    assertThat(new Texts(folder).add(spaced).add(tight).add(spaced).read(3))
        .containsExactly(
            "[1, a, b]", "[2, null]", "[3, c]", "[4,  d]", "[1, a, b]", "[2, null]", "[3, c]");
    assertThat(table("n, s\n1, x\n", "separator=,")).endsWith("[1,  x]");
    assertThat(table("n, s\n1, x\n", "trim=false")).endsWith("[1,  x]");
    assertThat(table("n,\" s\"\n1, x\n")).endsWith("[1,  x]");
  }

  @Test
  public void namesAQuoteAfterABlankAsTheCause() throws IOException {
    assertThat(error("n,s\n0,x\n1, \"a, b\"\n"))
        .contains("line 3", "after a blank", "TextInputBuilder.trim()");
    Texts declared = new Texts(folder, "no-header", "schema=n:int,s:string").add("1, \"a b\"\n");
    assertThat(declared.table()).endsWith("[1,  \"a b\"]");
    assertThat(declared.warnings)
        .singleElement()
        .asString()
        .contains("quote", "TextInputBuilder.trim()");
  }

  @Test
  public void namesTheFormatOfAnEcsvFile() throws IOException {
    String ecsv = "# %ECSV 1.0\n# ---\n" + "# - {name: a, datatype: int8}\n".repeat(99) + CLEAN;
    assertThat(error(ecsv)).contains("line 1", "InputBuilder.format(\"ecsv\")");
    assertThat(table(ecsv, "comment=#")).isEqualTo(PLAIN);
  }

  @Test
  public void namesTheFileThatSamplingFindsDamaged() throws IOException {
    byte[] plain = CLEAN.getBytes(ISO_8859_1);
    assertThat(new Texts(folder).add("csv.gz", plain).firstError())
        .contains("file0.csv.gz", "gzip");
    assertThat(new Texts(folder).add(CLEAN).add("csv.gz", plain).firstError())
        .contains("file1.csv.gz", "gzip");
  }

  @Test
  public void followsTheOptions() throws IOException {
    assertThat(
            table(
                CLEAN.replace(",", "|~|").replace("\n", "<END>") + "\n",
                "separator=|~|",
                "record-separator=<END>"))
        .isEqualTo(PLAIN);
    assertThat(
            table(
                " " + CLEAN.replace(",", "  ").replace("\n", " \n "),
                "separator= ",
                "merge-separators"))
        .isEqualTo(PLAIN);
    assertThat(table(CLEAN.replace(",", " , "), "trim")).isEqualTo(PLAIN);
    assertThat(table("# a, \"b\n" + CLEAN + "# it's 5\" long\n", "comment=#")).isEqualTo(PLAIN);
    assertThat(table("a,b,c\n\n\"x\ny\",2,3\n" + CLEAN, "skip=3")).isEqualTo(PLAIN);
    assertThat(table(CLEAN.replace(',', '\t'), "separator=\\t")).isEqualTo(PLAIN);
    assertThat(table(CLEAN, "parser=robust")).isEqualTo(PLAIN);
    assertThat(table("a,b\n x , \" y \" \n", "trim-leading")).endsWith("[x ,  y ]");
    assertThat(table("a,b\n x , y \n", "trim-trailing")).endsWith("[ x,  y]");
    assertThat(table("a,b\n\"say \\\"hi\\\"\",C:\\tmp\\,x\n", "escape=\\"))
        .endsWith("[say \"hi\", C:\\tmp,x]");
    assertThat(table("\\N,\"\\N\",\\\\N\n", "no-header", "null=\\N", "escape=\\"))
        .endsWith("[null, \\N, \\N]");
    assertThat(table("\"1\",2,\"x\"\n", "no-header", "strict-quotes")).endsWith("[1, null, x]");
    assertThat(table("1;'a;b';\"c;d\"\n", "no-header", "quote=both")).endsWith("[1, a;b, c;d]");
    assertThat(table("1;\"a;b\"\n", "no-header", "quote=none")).endsWith("[1, \"a, b\"]");
    assertThat(table("a,b\n-999,7\n", "null=-999")).endsWith("[null, 7]");
    assertThat(table("a,b\n1,\"5\" or 8\" disk\"\n", "parser=robust"))
        .contains("[1, 5\" or 8\" disk");
  }

  @Test
  public void readsAnyCharset() throws IOException {
    for (String charset :
        List.of("ISO-8859-1", "UTF-16", "UTF-16LE", "UTF-32", "IBM037", "GB18030")) {
      assertThat(
              new Texts(folder, "charset=" + charset).add("csv", CLEAN.getBytes(charset)).table())
          .as(charset)
          .isEqualTo(PLAIN);
    }
    assertThat(new Texts(folder).add("csv", ("\uFEFF" + CLEAN).getBytes(UTF_16LE)).table())
        .isEqualTo(PLAIN);
    assertThat(new Texts(folder).add("csv", CLEAN.getBytes(ISO_8859_1)).firstError())
        .contains("line 2", "\"name\"", "InputBuilder.charset()");
    assertThat(new Texts(folder).add("csv", CLEAN.getBytes(UTF_16LE)).firstError())
        .contains("line 1", "InputBuilder.charset()");
    assertThat(
            new Texts(folder, "charset=UTF-16", "schema=a:string,b:int")
                .add("csv", "a,b\n😀é,1\nx,?\n".getBytes(UTF_16))
                .read(3))
        .containsExactly("[😀é, 1]", "!2@22:x,?;");
  }

  @Test
  public void readsFixedAndMixedRecords() throws IOException {
    assertThat(table("namen\nZoë 12\n-    7\n\nLi\n", "positions=0-3,4-5", "null=-"))
        .isEqualTo("name:string,n:long [Zoë, 12][null, 7][Li, null]");
    assertThat(
            table(
                "é101cd02\n",
                "positions=2-3,0-1",
                "record-length=4",
                "no-header",
                "schema=n:int,s:string"))
        .endsWith(" [1, é1][2, cd]");
    assertThat(error("ab01cd0", "positions=0-1,2-3", "record-length=4", "no-header"))
        .contains("line 2", "TextInputBuilder.recordLength()");
    assertThat(table("é;12Zoë::7 a;b\n", "layout=2,2,'::',2,*", "no-header"))
        .endsWith("[é;, 12, Zoë, 7, a;b]");
    assertThat(error("ab;1\nab1\n", "layout=';',1", "no-header")).contains("line 2", "ends early");
    assertThat(error("ab;1\nab;12\n", "layout=';',1", "no-header"))
        .contains("line 2", "follows the last field");
  }

  @Test
  public void namesEveryColumn() throws IOException {
    assertThat(table(",a,a,a_2, b ,column0\n1,2,3,4,5,6\n"))
        .startsWith("column0_2:long,a:long,a_3:long,a_2:long,b:long,column0:long ");
    assertThat(table("a,\n1,2\n")).isEqualTo("a:long,column1:long [1, 2]");
    assertThat(table("k,v\n")).isEqualTo("k:string,v:string ");
    assertThat(table("name\nAda Byron\n\n\"Li, Na\"\nx;y\n"))
        .isEqualTo("name:string [Ada Byron][Li, Na][x;y]");
    assertThat(table("a,b\n1,x\n,\n")).endsWith("[1, x][null, null]");
    assertThat(table("1|x|\n", "no-header", "schema=a:int,b:string")).endsWith(" [1, x]");
    assertThat(table("", "schema=a:int")).isEqualTo("a:int ");
    assertThat(error("")).contains("empty", "InputBuilder.schema()");
  }

  @Test
  public void choosesAndDeclaresColumns() throws IOException {
    assertThat(table(CLEAN, "columns=SCORE,id"))
        .isEqualTo("score:double,id:long [2.5, 1][10.0, 2]");
    assertThat(table(CLEAN, "fields=2,0", "schema=x:float,y:byte"))
        .isEqualTo("x:float,y:byte [2.5, 1][10.0, 2]");
    assertThat(table(CLEAN, "types=id:string", "columns=id")).isEqualTo("id:string [1][2]");
    assertThat(table("b,a\n1,2\n", "schema=a:int,b:int")).endsWith("[2, 1]");
    assertThat(table("x,y\n1,2\n", "schema=a:int,b:int")).endsWith("[1, 2]");
    assertThat(error("x,y\n1,2\n", "schema=a:int,b:int", "schema-by-name"))
        .contains("no column \"a\"");
    assertThat(error("b,c\n1,2\n", "schema=a:int,b:int")).contains("no column \"a\"");
    assertThat(error(CLEAN, "types=nam:int")).contains("nam", "name");
    assertThat(error(CLEAN, "fields=3")).contains("no field 3");
  }

  @Test
  public void matchesColumnsAcrossFilesOfAnyDialect() throws IOException {
    Texts texts =
        new Texts(folder)
            .add("")
            .add("a,b\n1,2.5\n")
            .add("Title\n\nB;a\n4,5;3\n")
            .add("a\tb\n")
            .add("\n");
    assertThat(texts.table()).isEqualTo("a:long,b:double [1, 2.5][3, 4.5]");
    assertThat(new Texts(folder).add("a,b\n1,2\n").add("a\n1\n").firstError())
        .contains("file1.csv", "no column \"b\"");
    assertThat(new Texts(folder).add("a,b\n1,2\n").add("a,b,c\n1,2,3\n").firstError())
        .contains("file1.csv", "column \"c\"");
    assertThat(new Texts(folder, "columns=a").add("a,b\n1,2\n").add("c,a\n3,4\n").table())
        .endsWith("[1][4]");
  }

  @Test
  public void locatesErrors() throws IOException {
    assertThat(error("a,b\n\"x\ny\",\"open\n3,y\n")).contains("line 3", "quote", "\"b\"");
    assertThat(error("a,b\r\n1,2\r\n\r\n5,6,7\r\n8,9\r\n")).contains("line 4", "3 fields", "\"7\"");
    assertThat(error("a,b\n1,2,3\n4,5,6\n")).contains("line 2", "3 fields");
    assertThat(error("a,b\nx,y,z\nu,v,w\n")).contains("line 2", "3 fields");
    assertThat(error("a,b\r1,2\r3\r")).contains("line 3", "\"b\" is missing");
    assertThat(error("a,b\n1,\"x\"y\n")).contains("line 2", "closing quote");
    assertThat(error("a\n1\n2147483648\n", "schema=a:int"))
        .contains("line 3", "2147483648", "InputBuilder.type()");
    assertThat(error("a,b\n,1\n", "schema=a:int not null,b:int")).contains("line 2", "not null");
    assertThat(error("a,b\n1,2\n3,\"" + "x\n".repeat(4000), "max-record-size=1k"))
        .contains("file0.csv, line 3", "quote", "InputBuilder.maxRecordSize()");
    assertThat(error("x".repeat(4000), "max-record-size=1k"))
        .contains("file0.csv, line 1", "InputBuilder.maxRecordSize()");
    assertThat(error(CLEAN, "parser=robust", "separator=::"))
        .contains("ROBUST", "more than one byte");
    assertThat(error(CLEAN, "date-format=dd/mm/yyyy")).contains("MM is the month");
  }

  @Test
  public void aStrayQuoteCostsOneRecord() throws IOException {
    assertThat(new Texts(folder).add("a,b\n1,\"open\n2,x\n3,\"y\"\n4,\"open\n5,z\n").read(5))
        .containsExactly("!2@4:1,\"open;", "[2, x]", "[3, y]", "!2@22:4,\"open;", "[5, z]");
  }

  @Test
  public void readsKeys() {
    Schema index = Schema.parse("n:long,s:string,d:date");
    assertThat(KeyText.parse("7,\"a,b\",2024-02-29", index))
        .isEqualTo(Key.of(7L, "a,b", LocalDate.of(2024, 2, 29)));
    assertThat(KeyText.parse(",\"\"", index)).isEqualTo(Key.of(null, ""));
    assertThat(KeyText.parse("", index).values()).hasSize(1).containsOnlyNulls();
    for (String wrong : List.of("x", "NA", "1,a,2024-02-29,4", "1,\"a", "1\n2")) {
      assertThatThrownBy(() -> KeyText.parse(wrong, index))
          .as(wrong)
          .isInstanceOf(UsageException.class);
    }
  }

  @Test
  public void aSingleColumnWithAnEmptyNameKeepsItsFirstRow() throws IOException {
    assertThat(new Texts(folder).add("\"\"\nx\ny\n").table()).isEqualTo("column0:string [x][y]");
    assertThat(new Texts(folder).add("\"\"\na;b\nx;y\n").table())
        .isEqualTo("a:string,b:string [x, y]");
  }
}
