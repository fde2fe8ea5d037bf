package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nom.tam.fits.BasicHDU;
import nom.tam.fits.Fits;
import org.junit.Rule;
import org.junit.Test;
import uk.ac.starlink.ecsv.EcsvTableBuilder;
import uk.ac.starlink.fits.FitsTableBuilder;
import uk.ac.starlink.parquet.ParquetTableBuilder;
import uk.ac.starlink.table.ColumnInfo;
import uk.ac.starlink.table.RowListStarTable;
import uk.ac.starlink.table.RowSequence;
import uk.ac.starlink.table.StarTable;
import uk.ac.starlink.table.StoragePolicy;
import uk.ac.starlink.table.TableBuilder;
import uk.ac.starlink.table.formats.IpacTableWriter;
import uk.ac.starlink.util.FileDataSource;
import uk.ac.starlink.votable.DataFormat;
import uk.ac.starlink.votable.VOTableVersion;
import uk.ac.starlink.votable.VOTableWriter;

/** Archives' formats in and out, with STIL on the other side. */
public class ArchiveTest {
  private static final String STARS =
      "{'id':1,'name':'a <&> b','flux':2.5,'ok':true,'grid':[[1,2,3],[4,5,6]],'curve':[0.5]}"
          + " {'id':null,'name':null,'flux':null,'ok':null,'grid':[[0,0,0],[0,0,-1]],'curve':[1.0,2.0]}";

  @Rule public final Desk desk = new Desk();

  private String rows(String words) {
    return desk.done("export -o - --as jsonl " + words)
        .out()
        .strip()
        .replace('"', '\'')
        .replace('\n', ' ');
  }

  private static StarTable stars() {
    ColumnInfo flux =
        new ColumnInfo("flux", Double.class, "It's the flux, " + "really ".repeat(20) + "in g");
    flux.setUnitString("mJy");
    flux.setUCD("phot.flux");
    ColumnInfo grid = new ColumnInfo("grid", int[].class, null);
    grid.setShape(new int[] {3, 2});
    ColumnInfo curve = new ColumnInfo("curve", float[].class, null);
    curve.setShape(new int[] {-1});
    RowListStarTable table =
        new RowListStarTable(
            new ColumnInfo[] {
              new ColumnInfo("id", Long.class, null),
              new ColumnInfo("name", String.class, null),
              flux,
              new ColumnInfo("ok", Boolean.class, null),
              grid,
              curve
            });
    table.addRow(
        new Object[] {1L, "a <&> b", 2.5, true, new int[] {1, 2, 3, 4, 5, 6}, new float[] {0.5f}});
    table.addRow(
        new Object[] {null, null, null, null, new int[] {0, 0, 0, 0, 0, -1}, new float[] {1, 2}});
    return table;
  }

  private byte[] votable(DataFormat format, StarTable... tables) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new VOTableWriter(
            format, true, format == DataFormat.BINARY ? VOTableVersion.V12 : VOTableVersion.V14)
        .writeStarTables(uk.ac.starlink.table.Tables.arrayTableSequence(tables), out);
    return out.toByteArray();
  }

  private StarTable stil(TableBuilder builder, String file) throws IOException {
    return builder.makeStarTable(
        new FileDataSource(desk.path(file).toFile()), false, StoragePolicy.PREFER_MEMORY);
  }

  private static List<String> cells(StarTable table) throws IOException {
    List<String> rows = new ArrayList<>();
    try (RowSequence sequence = table.getRowSequence()) {
      while (sequence.next()) {
        rows.add(Arrays.deepToString(sequence.getRow()).replace("NaN", "null"));
      }
    }
    return rows;
  }

  @Test
  public void readsEachSerializationOfAVoTable() throws IOException {
    for (DataFormat format : List.of(DataFormat.TABLEDATA, DataFormat.BINARY, DataFormat.BINARY2)) {
      desk.write("result.xml", votable(format, stars(), stars()));
      assertThat(rows("@result.xml")).as(format.toString()).isEqualTo(STARS);
      assertThat(desk.done("cat @result.xml").err()).contains("--all-hdus");
      assertThat(rows("@result.xml --all-hdus")).isEqualTo(STARS + " " + STARS);
    }
  }

  @Test
  public void notesAndValuesReachStilInEveryOutput() throws IOException {
    desk.write("a.vot", votable(DataFormat.BINARY2, stars()));
    desk.done("import @a.vot -o @table");
    desk.done("import @a.vot -o @table --append");
    desk.done("verify @table");
    assertThat(desk.manifest("table").formatVersion()).isEqualTo(1);
    desk.done("export @a.vot -o @fits --as fits");
    desk.done("export @table -o @ecsv --as ecsv");
    Map<String, TableBuilder> outputs =
        Map.of(
            "table/" + desk.files("table").get(1),
            new ParquetTableBuilder(),
            "fits/part-00000.fits",
            new FitsTableBuilder(),
            "ecsv/part-00000.ecsv",
            new EcsvTableBuilder());
    for (Map.Entry<String, TableBuilder> output : outputs.entrySet()) {
      StarTable table = stil(output.getValue(), output.getKey());
      ColumnInfo flux =
          IntStream.range(0, table.getColumnCount())
              .mapToObj(table::getColumnInfo)
              .filter(column -> column.getName().equals("flux"))
              .findFirst()
              .orElseThrow();
      assertThat(flux)
          .as(output.getKey())
          .extracting(ColumnInfo::getUnitString, ColumnInfo::getUCD, ColumnInfo::getDescription)
          .containsExactly("mJy", "phot.flux", stars().getColumnInfo(2).getDescription());
      assertThat(desk.done("info --json @" + output.getKey()).out()).contains("phot.flux");
      if (!(output.getValue() instanceof ParquetTableBuilder)) {
        assertThat(cells(table))
            .as(output.getKey())
            .startsWith(cells(stars()).toArray(String[]::new));
        assertThat(table.getColumnInfo(4).getShape()).containsExactly(3, 2);
      }
    }
    assertThat(rows("@ecsv")).isEqualTo(STARS + " " + STARS);
  }

  @Test
  public void readsWhatOthersNoteInParquet() throws Exception {
    desk.duckDb(
        "COPY (SELECT 1 AS a, 2 AS b) TO '@a.parquet' (KV_METADATA {table_meta_yaml: 'datatype: [{name: a, unit: km, datatype: int32}]',"
            + " 'IVOA.VOTable-Parquet.content': '<VOTABLE><RESOURCE><TABLE><FIELD name=\"b\" datatype=\"int\" ucd=\"meta.id\"/></TABLE></RESOURCE></VOTABLE>'})");
    desk.done("import @a.parquet -o @out");
    assertThat(desk.manifest("out").schema().orElseThrow())
        .hasToString("a:int unit \"km\",b:int ucd \"meta.id\"");
  }

  @Test
  public void fitsKeepsEveryIntegerBesideNulls() throws IOException {
    String schema =
        " --schema a:byte,b:ubyte,c:short,d:ushort,e:int,f:uint,g:long,h:ulong,i:ushort,j:list<string>";
    String rows =
        "{'a':-128,'b':0,'c':-32768,'d':0,'e':-2147483648,'f':0,'g':-9223372036854775808,'h':0,'i':0,'j':['x','yz']}"
            + " {'a':127,'b':255,'c':32767,'d':65535,'e':2147483647,'f':4294967295,'g':9223372036854775807,'h':18446744073709551615,'i':65535,'j':['','a']}"
            + " {'a':null,'b':null,'c':null,'d':null,'e':null,'f':null,'g':null,'h':null,'i':7,'j':['b','c']}";
    desk.write("a.jsonl", rows.replace('\'', '"').replace(' ', '\n'));
    desk.done("export @a.jsonl -o @out --as fits --compression gzip" + schema);
    assertThat(rows("@out")).isEqualTo(rows);
  }

  @Test
  public void aVoTableFollowsNoReferenceAndDamageIsAClearError() throws IOException {
    desk.write("secret", "hidden");
    desk.write(
        "a.vot",
        "<!DOCTYPE VOTABLE [<!ENTITY e SYSTEM \""
            + desk.path("secret").toUri()
            + "\">]><VOTABLE><TABLE><FIELD name=\"a\" datatype=\"char\" arraysize=\"*\"/>"
            + "<DATA><TABLEDATA><TR><TD>&e;</TD></TR></TABLEDATA></DATA></TABLE></VOTABLE>");
    Run run = desk.run("cat @a.vot");
    run.assertFails(1, "malformed");
    assertThat(run.out() + run.err()).doesNotContain("hidden");
    desk.write("a.vot", "<VOTABLE>" + "<RESOURCE>".repeat(100_000));
    desk.run("cat @a.vot").assertFails(1, "100 deep");
    Random random = new Random(7);
    for (int round = 0; round < 150; round++) {
      byte[] bytes = votable(round % 2 == 0 ? DataFormat.BINARY2 : DataFormat.TABLEDATA, stars());
      boolean cuts = round % 5 == 0;
      bytes[bytes.length - 1 - random.nextInt(700)] = (byte) (' ' + random.nextInt(90));
      desk.write(
          "a.vot", cuts ? Arrays.copyOf(bytes, bytes.length - 3 - random.nextInt(300)) : bytes);
      run = desk.run("cat @a.vot");
      if (cuts || run.status() != 0) {
        run.assertFails(1, "a.vot");
      }
    }
  }

  @Test
  public void ipacAndCdsTablesSplit() throws IOException {
    RowListStarTable table =
        new RowListStarTable(new ColumnInfo[] {stars().getColumnInfo(0), stars().getColumnInfo(2)});
    IntStream.range(0, 500)
        .forEach(n -> table.addRow(new Object[] {(long) n, n % 3 == 0 ? null : n / 4.0}));
    String expected =
        IntStream.range(0, 500)
            .mapToObj(n -> "{'id':" + n + ",'flux':" + (n % 3 == 0 ? null : n / 4.0) + "}")
            .collect(Collectors.joining(" "));
    try (OutputStream out = Files.newOutputStream(desk.path("a.tbl"))) {
      new IpacTableWriter().writeStarTable(table, out);
    }
    String rule = "-".repeat(80) + "\n";
    desk.write(
        "cds/ReadMe",
        "Title\n\nByte-by-byte Description of file: other.dat table?.dat\n"
            + rule
            + "   Bytes Format Units   Label     Explanations\n"
            + rule
            + "   1-  3  I3    ---     id        [0/499]+ Number\n   5- 10  F6.2  mJy     flux     *?=-9.9 Flux in\n                                  the g band\n"
            + rule);
    desk.write(
        "cds/table1.dat",
        Desk.lines(
            "",
            IntStream.range(0, 500),
            n -> String.format(Locale.ROOT, "%3d %6.2f", n, n % 3 == 0 ? -9.9 : n / 4.0)));
    desk.write("mac.tbl", Files.readString(desk.path("a.tbl")).replace('\n', '\r'));
    for (String input : List.of("@a.tbl", "@mac.tbl", "@cds --readme @cds/ReadMe")) {
      desk.done(
          "import -o @out --overwrite -D mapreduce.input.fileinputformat.split.maxsize=1001 "
              + input);
      assertThat(rows("@out")).isEqualTo(expected);
      assertThat(desk.manifest("out").schema().orElseThrow().column("flux").unit())
          .isEqualTo("mJy");
    }
    assertThat(desk.manifest("out").schema().orElseThrow().column("flux").description())
        .isEqualTo("Flux in the g band");
    desk.write("lineitem.tbl", "a|b|\n1|2|\n");
    assertThat(rows("@lineitem.tbl")).isEqualTo("{'a':1,'b':2}");
  }

  private void writeFits(String name, Number... exposures) throws Exception {
    Files.createDirectories(desk.path(name).getParent());
    try (Fits fits = new Fits()) {
      fits.addHDU(BasicHDU.getDummyHDU());
      fits.getHDU(0).addValue("OBJECT", "007", "");
      for (Number exposure : exposures) {
        BasicHDU<?> table =
            Fits.makeHDU(new Object[] {new int[] {1, -9999}, new float[] {Float.NaN, 2}});
        table.getHeader().addValue("TTYPE1", "n", "");
        table.getHeader().addValue("TTYPE2", "x", "");
        table.getHeader().addValue("EXPTIME", exposure, "");
        fits.addHDU(table);
      }
      fits.write(desk.path(name).toFile());
    }
  }

  @Test
  public void manyFitsTablesBecomeOne() throws Exception {
    writeFits("in/a.fits", 30, 0.5);
    writeFits("in/b.fits");
    desk.run("cat @in").assertFails(1, "b.fits", "no table");
    assertThat(desk.done("cat @in --on-error lenient").err())
        .contains("b.fits: It is passed over", "--hdu", "--all-hdus");
    try (OutputStream out =
        new java.util.zip.GZIPOutputStream(Files.newOutputStream(desk.path("a.fits.gz")))) {
      Files.copy(desk.path("in/a.fits"), out);
    }
    assertThat(desk.done("import @a.fits.gz -o @first").err()).contains("--all-hdus");
    for (String input : List.of("@in", "@a.fits.gz")) {
      desk.done(
          "import -o @all --overwrite --index n --on-error lenient --all-hdus --keywords object,EXPTIME --null -9999 --nan-as-null -D mapreduce.input.fileinputformat.split.maxsize=1443 "
              + input);
      assertThat(desk.cat("@all"))
          .containsExactly(
              "n,x,object,EXPTIME", ",2.0,007,30.0", ",2.0,007,0.5", "1,,007,30.0", "1,,007,0.5");
    }
  }

  @Test
  public void aSentinelIsNullBeforeStatisticsOrTypesSeeIt() throws Exception {
    desk.duckDb(
        "COPY (FROM (VALUES (1, -9999.0::DOUBLE, '---', [-9999, 1]), (2, 5, '2.5', [])) t(id, x, s, l)) TO '@a.parquet'");
    desk.done("import @a.parquet -o @table --index x");
    for (String input : List.of("@a.parquet", "@table")) {
      assertThat(rows(input + " --null -9999 --null --- --type s=double --where x==null"))
          .isEqualTo("{'id':1,'x':null,'s':null,'l':[null,1]}");
    }
    desk.write("a.jsonl", "{\"x\":\"---\"}\n{\"x\":1}");
    assertThat(rows("@a.jsonl --null ---")).isEqualTo("{'x':null} {'x':1}");
  }

  @Test
  public void aSchemaFileMayHavePandasIndex() throws Exception {
    desk.duckDb("COPY (SELECT 1.5::FLOAT AS a, 0 AS __index_level_0__) TO '@schema.parquet'");
    desk.write("a.csv", "a\n2\n");
    assertThat(rows("@a.csv --schema-file @schema.parquet")).isEqualTo("{'a':2.0}");
    assertThat(rows("@schema.parquet --schema-file @schema.parquet")).contains("__index_level_0__");
  }

  @Test
  public void astropysSpellingsAndMasksAreUnderstood() throws Exception {
    desk.write(
        "a.vot",
        "<VOTABLE><RESOURCE><TABLE><FIELD name='x' datatype='double' unit='1e-17erg.s**-1'/><FIELD name='v' datatype='long' arraysize='2'/><DATA><TABLEDATA><TR><TD>-InF</TD><TD>0 NaN</TD></TR></TABLEDATA></DATA></TABLE></RESOURCE></VOTABLE>");
    assertThat(rows("@a.vot")).isEqualTo("{'x':'-Infinity','v':[0,null]}");
    desk.done("export @a.vot -o @fits --as fits");
    assertThat(
            stil(new FitsTableBuilder(), "fits/part-00000.fits").getColumnInfo(0).getUnitString())
        .isEqualTo("10**-17 erg.s**-1");
    String yaml =
        "{datatype: [{name: f}], meta: {__serialized_columns__: {f: {data: {name: f}, mask: {name: f.mask}}}}}";
    desk.duckDb(
        "COPY (FROM (VALUES (1, false), (99, true)) t(f, \"f.mask\")) TO '@m.parquet' (KV_METADATA {table_meta_yaml: '"
            + yaml
            + "'})");
    assertThat(rows("@m.parquet --columns f")).isEqualTo("{'f':1} {'f':null}");
    assertThat(desk.cat("@m.parquet --where f==null")).containsExactly("f,f.mask", ",true");
  }

  @Test
  public void astropyIsToldTheLengthOfTextThatHasNulls() throws Exception {
    desk.write("a.csv", "s,t,f\nabcdef,x,-9999.0\n,y,1\n");
    desk.done("import @a.csv -o @out --schema", "s:string,t:string,f:double unit \"mag\"");
    assertThat(
            desk.duckDb(
                "SELECT decode(key), decode(value) FROM parquet_kv_metadata('@out/*.parquet') WHERE decode(key) LIKE 'table::len%'"))
        .containsExactly("table::len::s|6");
    desk.done("export @out -o @ecsv --as ecsv");
    assertThat(rows("@ecsv --null -9999 --columns f")).isEqualTo("{'f':null} {'f':1.0}");
  }

  @Test
  public void fitsAvoidsWhatAstropyMisreads() throws IOException {
    desk.write("a.jsonl", "{\"v\":[60000]}\n{\"v\":[1,2]}\n");
    desk.done("export @a.jsonl -o @out --as fits --type v=list<ushort>");
    assertThat(desk.done("info @out").out()).contains("list<int");
    assertThat(rows("@out")).isEqualTo("{'v':[60000]} {'v':[1,2]}");
    desk.write("a.csv", "n".repeat(69) + "\n1\n");
    desk.run("export @a.csv -o @long --as fits").assertFails(1, "68 characters");
  }

  @Test
  public void aReadMeNamesFilesInManyWaysOrHoldsItsOwnRows() throws IOException {
    String rule = "-".repeat(80) + "\n";
    String columns =
        rule
            + "   Bytes Format Units Label Explanations\n"
            + rule
            + "   1-  2 I2  ---  n  Number\n"
            + rule;
    desk.write(
        "ReadMe",
        "Byte-by-byte Description of file: t[56].dat sp/*.dat\n      last.dat\n" + columns);
    for (String name : List.of("t5.dat", "sp/a.dat", "last.dat")) {
      desk.write(name, "12\n");
      assertThat(rows("@" + name + " --readme @ReadMe")).isEqualTo("{'n':12}");
    }
    desk.write(
        "both/ReadMe",
        "Title: Stars\nByte-by-byte Description of file: t.dat\n" + columns + "(End)\n");
    desk.write("both/t.dat", "12\n");
    assertThat(rows("@both --readme @both/ReadMe")).isEqualTo("{'n':12}");
    desk.write("t7.dat", "12\n");
    desk.run("cat @t7.dat --readme @ReadMe").assertFails(1, "does not describe");
    desk.write(
        "mrt.txt",
        "Title: Stars\nByte-by-byte Description of file: table.dat\n"
            + columns
            + "Note (1): Odd.\n"
            + rule
            + " 7\n12\n");
    assertThat(rows("@mrt.txt --readme @mrt.txt")).isEqualTo("{'n':7} {'n':12}");
  }
}
