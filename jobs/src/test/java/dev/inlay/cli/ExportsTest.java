package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.Rule;
import org.junit.Test;

/** Files as databases, spreadsheets and mainframes write them. */
public class ExportsTest {
  private static final String CLEAN = "id,name\n1,Zoë\n2,Li\n";
  private static final String ROWS = "{'id':1,'name':'Zoë'} {'id':2,'name':'Li'}";

  @Rule public final Desk desk = new Desk();

  private int outputs;

  /** The rows as JSON, with single quotes and blanks between them. */
  private String rows(String words, Object... more) {
    return desk.done("export -o - --as jsonl " + words, more)
        .out()
        .strip()
        .replace('"', '\'')
        .replace('\n', ' ');
  }

  private String read(String text, String options) throws IOException {
    desk.write("a.txt", text);
    return rows("@a.txt " + options);
  }

  /** A message names the remedy, which then gives these rows and no message. */
  private void assertMended(
      String text, String options, String named, String remedy, String expected)
      throws IOException {
    desk.write("a.txt", text);
    assertThat(desk.run(("import @a.txt -o @out" + outputs++ + " " + options).strip()).err())
        .as(text)
        .contains(named);
    String mended = (options + " " + remedy).strip();
    assertThat(rows("@a.txt " + mended)).as(text).isEqualTo(expected);
    assertThat(desk.done("cat @a.txt " + mended).err()).as(text).isEmpty();
  }

  private void assertMended(String text, String remedy, String expected) throws IOException {
    assertMended(text, "", remedy, remedy, expected);
  }

  @Test
  public void eachRemedyMendsItsExample() throws IOException {
    assertMended(
        "a\tb\n1\t\"x\n2\ty\n3\tz\"\n",
        "--quote none",
        "{'a':1,'b':'\\'x'} {'a':2,'b':'y'} {'a':3,'b':'z\\''}");
    assertMended(
        "1\1x\n2\1\\N\n",
        "--dialect hive",
        "{'column0':1,'column1':'x'} {'column0':2,'column1':null}");
    assertMended(
        "1\ta\\nb\n2\t\n",
        "--no-header",
        "--dialect postgres",
        "--dialect postgres",
        "{'column0':1,'column1':'a\\nb'} {'column0':2,'column1':''}");
    assertMended(
        "1\ta\n2\tb\\\nc\n3\td\n",
        "--no-header",
        "--dialect mysql",
        "--dialect mysql",
        "{'column0':1,'column1':'a'} {'column0':2,'column1':'b\\nc'} {'column0':3,'column1':'d'}");
    assertMended(
        "a,b\n1,\"x \\\"y\\\"\"\n2,C:\\\n",
        "--dialect spark",
        "{'a':1,'b':'x \\'y\\''} {'a':2,'b':'C:\\\\'}");
    assertMended("v\n1\n\n3\n", "--keep-blank-lines", "{'v':1} {'v':null} {'v':3}");
    assertMended("a;b\nx;2.155\ny;987\n", "--thousands .", "{'a':'x','b':2155} {'a':'y','b':987}");
    assertMended(
        "a\tb\nx\t2.155\ny\t987\n", "--thousands .", "{'a':'x','b':2155} {'a':'y','b':987}");
    assertMended("a,b\nx,\"12,34,567.5\"\n", "--thousands ,", "{'a':'x','b':1234567.5}");
    assertMended(
        "a,b\nx,\"1,234\"\n",
        "--type b=double",
        "--thousands ,",
        "--thousands ,",
        "{'a':'x','b':1234.0}");
    assertMended("a;b\nx;1\u00a0234,5\n", "--thousands \\u00a0", "{'a':'x','b':1234.5}");
    assertMended("a,b\nx,\"1,5\"\n", "--decimal-comma", "{'a':'x','b':1.5}");
    assertMended(
        "a,b\nx,99999999999999.99\n",
        "",
        "decimal(38,2)",
        "--type b=decimal(38,2)",
        "{'a':'x','b':99999999999999.99}");
    assertMended(
        "a,b\nx,15-MAR-99\n",
        "--date-format dd-MMM-yy",
        "--first-year 1950",
        "--first-year 1950",
        "{'a':'x','b':'1999-03-15'}");
    assertMended(
        "a,b\nx,1/2/49\n",
        "--date-format d/M/yy",
        "--first-year 1950",
        "--first-year 1950",
        "{'a':'x','b':'2049-02-01'}");
    assertMended(
        "a,b,c\nx,y,5\nz,y\nw,v,7\n",
        "--pad-short-rows",
        "{'a':'x','b':'y','c':5} {'a':'z','b':'y','c':null} {'a':'w','b':'v','c':7}");
    assertMended(
        "a,b\n1,2\n3,4\nEnd\n",
        "",
        "--skip-footer",
        "--skip-footer 1",
        "{'a':1,'b':2} {'a':3,'b':4}");
    assertMended("a,b\nx,13:30\n", "", "\"13:30\"", "--type b=time", "{'a':'x','b':'13:30:00'}");
    assertMended(
        "a,b\nx,007\ny,8\n", "", "\"007\"", "--type b=long", "{'a':'x','b':7} {'a':'y','b':8}");
    assertMended(
        "a,b\nx,9007199254740993\ny,0.5\n",
        "",
        "\"9007199254740993\"",
        "--type b=decimal(20,1)",
        "{'a':'x','b':9007199254740993.0} {'a':'y','b':0.5}");
    assertMended(
        "a,b\nx,1\ny,--\n", "", "\"--\"", "--null=--", "{'a':'x','b':1} {'a':'y','b':null}");
  }

  @Test
  public void whatTheSampleMissesIsToldToo() throws IOException {
    String filler = "1,a,2.5\n".repeat(40_000);
    desk.write(
        "a.csv",
        "n,s,x\n"
            + filler
            + "1,\"b,2.5\n1,c\",2.5\n"
            + "\uFEFFn,s,x\n1,a,99999999999999.99\n"
            + filler.repeat(20)
            + "\0\0\0");
    assertThat(desk.done("import @a.csv -o @out --index n").err())
        .contains(
            "--quote none",
            "a.csv at \"1,\"b,2.5",
            "The header comes again",
            "byte order mark",
            "99999999999999.99");
    assertThat(desk.manifest("out").schema().orElseThrow()).hasToString("n:long,s:string,x:double");
  }

  @Test
  public void titlesSeamsAndPaddingAreNoRows() throws IOException {
    for (String text :
        List.of(
            "Stock,3/13/2015,,\n"
                + CLEAN.replace("name", "name,a,b").replace("ë", "ë,,").replace("Li", "Li,,"),
            "id,name\n1,Zoë\n\32\uFEFFid,name\n2,Li\0\0",
            "\uFEFFid,name\r\n1,Zoë\r\n\uFEFFid,name\r\n2,Li\r\n\32")) {
      assertThat(read(text, "--columns id,name")).isEqualTo(ROWS);
    }
    assertThat(read("id\1name\n1\1Zoë\n2\1Li\n", "--separator \\x01")).isEqualTo(ROWS);
  }

  @Test
  public void mainframeNumbersTakeTheirScaleFromTheType() throws IOException {
    String options =
        " --no-header --positions 0-1,2-4,5-7,8-10,11-12 --record-length 13 --schema k:string,i:decimal(3,1),z:decimal(3,2),p:decimal(5,2),b:bytes"
            + " --stored-as i=implied --stored-as z=zoned --stored-as p=packed";
    String expected =
        "{'k':'A','i':12.3,'z':-4.50,'p':-152.50,'b':'\\\\x40c3'} {'k':'B','i':null,'z':0.01,'p':null,'b':'\\\\x1525'}";
    desk.write(
        "e.dat",
        HexFormat.of()
            .parseHex(
                "c140" + "f1f2f3" + "f4f5d0" + "15250d" + "40c3" + "c240" + "404040" + "f0f0c1"
                    + "000000" + "1525"));
    assertThat(rows("@e.dat --charset IBM273" + options)).isEqualTo(expected);
    desk.write(
        "a.dat",
        HexFormat.of()
            .parseHex(
                "4120" + "313233" + "34357d" + "15250d" + "40c3" + "4220" + "202020" + "303041"
                    + "202020" + "1525"));
    assertThat(rows("@a.dat" + options)).isEqualTo(expected);
    desk.run("cat @e.dat --charset IBM037" + options.replace("8-10", "7-9"))
        .assertFails(1, "\"p\"", "d01525");
    desk.run("cat @a.dat --no-header --positions 0-2 --stored-as column0=zoned")
        .assertFails(2, "--type");
  }

  @Test
  public void everyDialectReadsBackWhatItWrote() throws Exception {
    String schema =
        "s:string,b:bytes,t:timestamptz,f:boolean,l:list<string>,m:map<string,list<int>>";
    String[] pieces = {
      "\\\\", "N", "\\n", "\\r", "\\t", "\\\"", ",", ".", " ", "\\u0000", "\\u001a", "\uFEFF",
      "sep=", "é", "{", "NULL"
    };
    Random random = new Random(3);
    desk.write(
        "in.jsonl",
        Desk.lines(
            "",
            IntStream.range(0, 300),
            n -> {
              String text =
                  random
                      .ints(random.nextInt(4), 0, pieces.length)
                      .mapToObj(i -> pieces[i])
                      .collect(Collectors.joining());
              return n % 9 == 0
                  ? "{}"
                  : "{\"s\":\"%s\",\"b\":\"\\\\x0a%02x5c\",\"t\":\"2020-01-02T03:04:05.5Z\",\"f\":%b,\"l\":[\"x%s\",null],\"m\":{\"k\":[1,2],\"e\":[]}}"
                      .formatted(text, n % 256, n % 2 == 0, text);
            }));
    for (String columns : List.of(schema, "s:string")) {
      String typed = " --schema " + columns + (columns.equals(schema) ? "" : " --columns s");
      for (String dialect : List.of("postgres", "mysql", "hive", "spark")) {
        String escape =
            dialect.equals("hive")
                ? " --%sescape \\"
                : dialect.equals("spark") ? " --%snull ~" : "";
        desk.done(
            "export @in.jsonl -o @dump --overwrite --out-dialect "
                + dialect
                + escape.formatted("out-")
                + typed);
        assertThat(
                rows(
                    "@dump -D mapreduce.input.fileinputformat.split.maxsize=700 --dialect "
                        + dialect
                        + escape.formatted("")
                        + typed))
            .as(dialect)
            .isEqualTo(rows("@in.jsonl" + typed));
      }
    }
    desk.run("export @in.jsonl -o @plain --out-dialect hive --schema " + schema)
        .assertFails(1, "\"s\"", "--out-escape");
  }

  private static byte[] zip(String... namesAndTexts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (int i = 0; i < namesAndTexts.length; i += 2) {
        out.putNextEntry(new ZipEntry(namesAndTexts[i]));
        out.write(namesAndTexts[i + 1].getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  @Test
  public void aZipArchiveGivesItsDataFilesInOrderAndOnce() throws IOException {
    byte[] zip =
        zip(
            "b.csv",
            "id,name\n1,Zoë\n",
            "README.txt",
            "Hello",
            "__MACOSX/._b.csv",
            "\0",
            "d/a.jsonl",
            "{\"name\":\"Li\",\"id\":2}");
    desk.write("in/a.zip", zip);
    assertThat(desk.done("import @in -o @out --incremental").err())
        .contains("a.zip!/README.txt is not read");
    desk.done("import @in -o @out --incremental");
    assertThat(rows("@out")).isEqualTo(ROWS);
    Random random = new Random(5);
    for (int round = 0; round < 150; round++) {
      byte[] damaged =
          round % 10 == 0 ? Arrays.copyOf(zip, 4 + random.nextInt(zip.length - 4)) : zip.clone();
      damaged[random.nextInt(Math.min(damaged.length, 55))] ^= (byte) (1 << random.nextInt(8));
      desk.write("b.zip", damaged);
      Run run = desk.run("cat @b.zip --as csv");
      if (run.status() == 0) {
        assertThat(run.out()).isEqualTo(CLEAN);
      } else {
        run.assertFails(1, "b.zip");
      }
    }
  }

  @Test
  public void aFileIsKnownByItsFirstBytes() throws IOException {
    desk.write("a.csv", CLEAN);
    desk.done("import @a.csv -o @parquet");
    List<String> files = new ArrayList<>(List.of("parquet/" + desk.files("parquet").get(0)));
    for (String kind :
        List.of("avro", "jsonl", "jsonl.gz", "csv.xz", "csv.deflate", "csv.bz2", "csv.zst")) {
      desk.done("export @a.csv -o @" + kind + " --as " + kind.replace(".", " --compression "));
      files.add(kind + "/part-00000." + kind);
    }
    for (String file : files) {
      assertThat(rows("@" + file)).isEqualTo(ROWS);
      for (String name : List.of("000000_0", "wrong.csv")) {
        desk.write(name, Files.readAllBytes(desk.path(file)));
        assertThat(rows("@" + name)).as(file).isEqualTo(ROWS);
      }
    }
    assertThat(
            read(
                "# %ECSV 1.0\n# ---\n# datatype:\n# - {name: id, datatype: int8}\nid\n1\n",
                "--columns id"))
        .isEqualTo("{'id':1}");
    assertThat(read("ORCID,PAR1\nx,y\n", "--columns ORCID")).isEqualTo("{'ORCID':'x'}");
  }

  @Test
  public void whatIsNotReadIsCalledByItsName() throws IOException {
    Map<String, byte[]> kinds =
        Map.of(
            "workbook", zip("[Content_Types].xml", "<Types/>"),
            "SequenceFile", "SEQ\6\31org.apache.hadoop.io.Text".getBytes(UTF_8),
            "XML", "<?xml version=\"1.0\"?>\n<a/>".getBytes(UTF_8),
            "one JSON document", "[\n {\"a\": 1},\n {\"a\": 2}\n]".getBytes(UTF_8),
            "JSON document", "{\n \"a\": [1]\n}".getBytes(UTF_8));
    for (Map.Entry<String, byte[]> kind : kinds.entrySet()) {
      desk.write("data", kind.getValue());
      Run run = desk.run("cat @data");
      run.assertFails(1, kind.getKey());
      assertThat(run.err()).doesNotContain("--charset");
    }
    desk.write("t/delta_0000001_0000001_0000/bucket_00000", "x");
    desk.run("cat @t").assertFails(1, "Hive ACID");
  }

  @Test
  public void remediesFitTheWholeColumn() throws IOException {
    assertMended(
        "id;n\n1;1.000\n2;25.000\n3;987\n",
        "--type n=long",
        "--thousands .",
        "--thousands .",
        "{'id':1,'n':1000} {'id':2,'n':25000} {'id':3,'n':987}");
    assertMended(
        "id,n\n1,\"1,234\"\n2,\"1,5\"\n", "--decimal-comma", "{'id':1,'n':1.234} {'id':2,'n':1.5}");
    assertMended(
        "n\n99999999999999.99\n0.125\n",
        "",
        "decimal(38,3)",
        "--type n=decimal(38,3)",
        "{'n':99999999999999.990} {'n':0.125}");
    assertThat(read("name,,\nann,x,y\nbo,z,w\n", "--schema name:string,b:string,c:string"))
        .isEqualTo("{'name':'ann','b':'x','c':'y'} {'name':'bo','b':'z','c':'w'}");
    assertMended(
        "12{\n",
        "--no-header --positions 0-2 --schema n:decimal(5,2)",
        "--stored-as",
        "--stored-as n=zoned",
        "{'n':1.20}");
    assertMended(
        "d\n3/15/99\n3/15/2099\n",
        "--date-format M/d/y",
        "--first-year 1950",
        "--first-year 1950",
        "{'d':'1999-03-15'} {'d':'2099-03-15'}");
  }

  @Test
  public void furtherNullsLeaveADumpItsOwn() throws IOException {
    for (String dialect : List.of("mysql", "postgres")) {
      assertThat(read("0000-00-00\t\\N\n2020-01-01\tN\n", "--null 0000-00-00 --dialect " + dialect))
          .isEqualTo("{'column0':null,'column1':null} {'column0':'2020-01-01','column1':'N'}");
    }
    assertThat(read("a,b\n\1,x\n", "--null \\001")).isEqualTo("{'a':null,'b':'x'}");
  }

  @Test
  public void recordsOfALengthMayHoldAnyBytes() throws IOException {
    desk.write("a.dat", HexFormat.of().parseHex("789c000020200001"));
    assertThat(desk.cat("@a.dat --no-header --record-length 2 --positions 0-1 --schema a:bytes"))
        .containsExactly("a", "\\x789c", "\\x0000", "\\x2020", "\\x0001");
  }

  @Test
  public void jsonLinesAreKnownThoughMarkedCutOrPadded() throws IOException {
    String lines = "{\"id\":1,\"name\":\"Zoë\"}\n{\"id\":2,\"name\":\"Li\"}\n";
    desk.write("a.json", lines.getBytes(UTF_16));
    assertThat(rows("@a.json")).isEqualTo(ROWS);
    desk.write("a.json", "{\"id\":0\n" + lines);
    assertThat(rows("@a.json --on-error lenient")).isEqualTo(ROWS);
    desk.write("a.jsonl", lines + "\032\0\0");
    assertThat(rows("@a.jsonl")).isEqualTo(ROWS);
    desk.write("a.jsonl", "{\"a\":1.5e3}\n");
    assertThat(rows("@a.jsonl --decimal-comma")).isEqualTo("{'a':1500.0}");
  }

  @Test
  public void aZipArchivesNotesDoNotHideItsData() throws IOException {
    desk.write(
        "a.zip",
        zip(
            "about.txt",
            "Hello",
            "README.csv",
            "column,meaning\nid,key\n",
            "license.csv",
            "id,name\n1,Zoë\n",
            "datapackage.json",
            "{\"a\":1}",
            "b.dat",
            "id,name\n2,Li\n"));
    assertThat(rows("@a.zip")).isEqualTo(ROWS);
  }
}
