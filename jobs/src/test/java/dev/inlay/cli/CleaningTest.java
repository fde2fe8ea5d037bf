package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.Input;
import dev.inlay.job.ColumnStats;
import dev.inlay.job.Stats;
import dev.inlay.job.StatsJob;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.assertj.core.data.Percentage;
import org.junit.Rule;
import org.junit.Test;

public class CleaningTest {
  @Rule public final Desk desk = new Desk();

  @Test
  public void filesOfAnyFormatsUniteAsInDuckDb() throws Exception {
    desk.write("in/1.csv", Desk.lines("a,b", IntStream.range(0, 3000), n -> n + ",x" + n));
    desk.write("in/2.csv", Desk.lines("c;A", IntStream.range(3000, 6000), n -> n + ".5;" + n));
    desk.duckDb("COPY (SELECT range AS a, [range] AS d FROM range(6000, 9000)) TO '@in/3.parquet'");
    desk.duckDb("COPY (SELECT 'y' AS b, range AS a FROM range(9000, 9900)) TO '@in/4.parquet'");
    desk.run("cat @in").assertFails(1, "--union-columns");
    desk.done("import @in -o @t --union-columns --file-column source --index a");
    assertThat(desk.duckDb("FROM '@t/*.parquet' ORDER BY a"))
        .isEqualTo(
            desk.duckDb(
                """
                SELECT a, b, c, d, filename FROM (FROM read_csv('@in/1.csv', filename = true)
                UNION ALL BY NAME FROM read_csv('@in/2.csv', filename = true)
                UNION ALL BY NAME FROM read_parquet('@in/*.parquet', union_by_name = true, filename = true)) ORDER BY a
                """));
    assertThat(
            desk.cat(
                "@in --union-columns --columns d,c --type c=float --where", "a =~ [0, 3000, 6000]"))
        .containsExactly("d,c", ",", ",3000.5", "[6000],");
    desk.run("cat @in --union-columns --columns e").assertFails(2, "\"e\"");
    desk.run("cat @in --union-columns --type e=long").assertFails(2, "\"e\"");
  }

  @Test
  public void rowsAreFilteredAndDerivedAsInDuckDbAndAddUp() throws Exception {
    desk.write(
        "a.csv",
        Desk.lines(
            "id,code,n",
            IntStream.range(0, 20_000),
            n ->
                n
                    + ","
                    + (n % 5 == 0 ? "none" : n % 997 == 0 ? "EU-x" : "EU-" + n)
                    + ","
                    + (n % 7 == 0 ? "" : n)));
    Object[] steps = {
      "--derive",
      "k=long(substring(code, 3))",
      "--derive",
      "n = n * 2",
      "--where",
      "code != 'none' and n > 100"
    };
    desk.run("import @a.csv -o @t", steps).assertFails(1, "line 999", "Column \"k\"");
    String report =
        desk.done("import @a.csv -o @t --columns n --index k --json --on-error lenient", steps)
            .out();
    List<String> expected =
        desk.duckDb(
            "SELECT n * 2, code[4:]::long AS k FROM '@a.csv' WHERE code NOT IN ('none', 'EU-x') AND n > 50 ORDER BY k");
    assertThat(desk.duckDb("FROM '@t/*.parquet'")).isEqualTo(expected);
    assertThat(report)
        .contains(
            "\"rows_read\":20000,\"rows_written\":" + expected.size(),
            "\"rows_skipped\":14,\"rows_filtered\":" + (20_000 - 14 - expected.size()));
    assertThat(desk.done("export @a.csv -o - --columns n --on-error lenient", steps).out().lines())
        .hasSize(expected.size() + 1);
  }

  @Test
  public void aReplacedColumnKeepsItsUnitAndIsNoLongerTheIndex() throws IOException {
    desk.write(
        "a.ecsv",
        "# %ECSV 1.0\n# ---\n# datatype:\n# - {name: ra, unit: deg, datatype: float64}\n# - {name: dec, datatype: float64}\nra dec\n-10 1\n20 2\n");
    desk.done("import @a.ecsv -o @t --index ra");
    Object[] wrap = {"--derive", "ra=ra < 0 ? ra + 360 : ra"};
    assertThat(desk.done("info @t", wrap).out()).contains("deg");
    assertThat(desk.cat("@t --where ra>300", wrap)).containsExactly("ra,dec", "350.0,1.0");
    desk.done("sky @t -o @sky --ra ra --dec dec --where dec<2", wrap);
    assertThat(desk.cat("@sky --columns ra")).containsExactly("ra", "350.0");
  }

  @Test
  public void anAppendDerivesFromColumnsThatTheDatasetLacks() throws IOException {
    String load =
        "import @in -o @t --incremental --columns id --file-column source --derive day=date(day,'dd/MM/yyyy') --where ok";
    desk.write("in/1.csv", "id,day,ok\na1,01/02/2024,true\n");
    desk.done(load);
    desk.write("in/2.csv", "id,day,ok\n1.50,03/04/2024,true\n2,,false\n");
    desk.done(load);
    assertThat(desk.cat("@t --columns id,day"))
        .containsExactly("id,day", "a1,2024-02-01", "1.50,2024-04-03");
  }

  @Test
  public void conditionsPruneFilesRowGroupsAndPagesAndLoseNoRow() throws Exception {
    desk.duckDb(
        """
        COPY (SELECT range AS id, range / 2 AS x, if(range < 9, null, range // 1000) AS n, printf('%06d', range) AS s,
          if(range = 70000, 'nan'::double, range) AS y FROM range(200000)) TO '@a.parquet' (ROW_GROUP_SIZE 20000)
        """);
    desk.done("import @a.parquet -o @t --index id --rows-per-partition 100000");
    Map<String, String> sql =
        Map.of(
            "id == 5",
            "id = 5",
            "10.5 > x",
            "x < 10.5",
            "n == null",
            "n is null",
            "not (n < 199)",
            "n >= 199",
            "s < '000003' or s >= '199999'",
            "s < '000003' or s >= '199999'",
            "n =~ [-1, 150] and id != 150000",
            "n = 150 and id != 150000",
            "y > 199998",
            "y > 199998");
    for (Map.Entry<String, String> test : sql.entrySet()) {
      for (String input : List.of("a.parquet", "t")) {
        String report =
            desk.done("import @" + input + " -o @out --overwrite --json --where", test.getKey())
                .out();
        assertThat(desk.duckDb("SELECT id FROM '@out/*.parquet' ORDER BY id"))
            .as(test.getKey())
            .isEqualTo(
                desk.duckDb(
                    "SELECT id FROM read_parquet('@a.parquet') WHERE random() > 1 OR ("
                        + test.getValue()
                        + ") ORDER BY id"));
        long read = Long.parseLong(report.replaceAll("(?s).*\"rows_read\":(\\d+).*", "$1"));
        assertThat(read)
            .as("%s on %s", test, input)
            .isLessThanOrEqualTo(test.getKey().startsWith("y") ? 200_000 : 42_000);
      }
    }
    assertThat(desk.done("import @t -o @out --overwrite --json --where id==5").out())
        .contains("\"files_read\":1");
  }

  @Test
  public void rejectsComeBackByteForByte() throws IOException {
    String first = "title\r\nid;name\r\n";
    String bad = "2;\"M\u00fcller\r\njr\"\r\n";
    desk.write("in/a/1.csv", (first + "1;Li\r\n" + bad + "4;Wu\r\n5;a;b").getBytes(ISO_8859_1));
    desk.write("in/b/1.csv", "\uFEFFid;name\n6;\u65e5\n7\n".getBytes(StandardCharsets.UTF_16LE));
    try (var out = new GZIPOutputStream(Files.newOutputStream(desk.path("in/2.csv.gz")))) {
      out.write("id;name\n8;x\n9;x;y\n".getBytes(UTF_8));
    }
    desk.done("import @in -o @t --on-error controlled --max-errors 4");
    assertThat(desk.done("info @t --json").out()).contains("\"rejects\" : 4");
    desk.done("rejects @t -o @mend");
    assertThat(desk.path("mend/a/1.csv"))
        .hasBinaryContent((first + bad + "5;a;b").getBytes(ISO_8859_1));
    assertThat(desk.path("mend/b/1.csv"))
        .hasBinaryContent("\uFEFFid;name\n7\n".getBytes(StandardCharsets.UTF_16LE));
    assertThat(desk.path("mend/2.csv")).hasContent("id;name\n9;x;y\n");
    desk.run("rejects @t -o @mend").assertFails(2, "mended");
  }

  @Test
  public void rejectsOfAFileInManySplitsShareOneHeader() throws IOException {
    desk.write(
        "a.csv",
        Desk.lines("a,b", IntStream.range(0, 5000), n -> n % 500 == 499 ? "" + n : n + ",x"));
    desk.done(
        "import @a.csv -o @t --on-error controlled --max-errors 10 -D mapreduce.input.fileinputformat.split.maxsize=9000");
    desk.done("rejects @t -o @mend");
    assertThat(desk.path("mend/a.csv"))
        .hasContent(Desk.lines("a,b", IntStream.range(0, 10), n -> "" + (500 * n + 499)));
  }

  @Test
  public void aDashIsStandardInputAndOutput() {
    InputStream real = System.in;
    try {
      System.setIn(new ByteArrayInputStream("id\n2\n1\n".getBytes(UTF_8)));
      assertThat(desk.done("export - -o - --file-column from").out())
          .isEqualTo("id,from\n2,standard input\n1,standard input\n");
      desk.run("import - -o @t --incremental").assertFails(2, "Standard input");
      desk.run("import @a.csv -o -").assertFails(2, "./-");
      desk.run("compact -").assertFails(2, "./-");
    } finally {
      System.setIn(real);
    }
  }

  @Test
  public void statsAreDuckDbsAcrossSplits() throws Exception {
    Random random = new Random(16);
    desk.write(
        "a.csv",
        Desk.lines(
            "id,x,word,day,none",
            IntStream.range(0, 50_000),
            n ->
                "%d,%s,w%d,%s,"
                    .formatted(
                        n,
                        n % 9 == 0 ? "" : random.nextGaussian(),
                        n % 100,
                        LocalDate.ofEpochDay(n % 1000))));
    Configuration conf = new Configuration();
    conf.setInt("mapreduce.input.fileinputformat.split.maxsize", 500_000);
    Stats stats =
        StatsJob.of(Input.of(new org.apache.hadoop.fs.Path(desk.path("a.csv").toUri()))).run(conf);
    assertThat(stats.rows()).isEqualTo(50_000);
    for (ColumnStats each : stats.columns()) {
      String name = each.column().name();
      assertThat(
              desk.duckDb(
                  "SELECT count(*) - count(%1$s), min(%1$s), max(%1$s) FROM '@a.csv'"
                      .formatted(name)))
          .containsExactly(each.nulls() + "|" + each.min() + "|" + each.max());
      long distinct =
          Long.parseLong(
              desk.duckDb("SELECT count(DISTINCT %s) FROM '@a.csv'".formatted(name)).get(0));
      assertThat(each.distinct())
          .isCloseTo(distinct, Percentage.withPercentage(distinct > 4096 ? 5 : 0));
    }
    List<Double> bell = stats.columns().get(1).histogram();
    assertThat(bell.get(5) + bell.get(6)).isGreaterThan(10 * (bell.get(0) + bell.get(11)));
    assertThat(desk.done("stats @a.csv --where id<0 --json").out())
        .contains("\"rows\" : 0", "\"min\" : null");
    assertThat(desk.done("stats @a.csv").out()).contains("50,000 rows", "1972-09-26");
  }

  @Test
  public void bashCompletesAFlag() throws Exception {
    desk.write(
        "complete.sh",
        desk.done("completion").out()
            + "\nCOMP_WORDS=(inlay import --incr); COMP_CWORD=2; COMP_LINE='inlay import --incr'; _complete_inlay; echo \"${COMPREPLY[@]}\"");
    Process bash = new ProcessBuilder("bash", desk.path("complete.sh").toString()).start();
    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo("--incremental\n");
  }
}
