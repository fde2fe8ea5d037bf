package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Import, cat and info on small files. */
public class CommandsTest {
  private static final String ROWS = "k,s,v\n2,b,0.5\n1,\"\",\n3,\"x,\n\033y\",-10.25\n2,a,1.0\n";

  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static Path source;
  private static Path dataset;
  private static Run imported;

  @BeforeClass
  public static void importRows() throws IOException {
    source =
        Files.writeString(
            FOLDER.newFolder("Q1, 50% [final]").toPath().resolve("12:30 @a.csv"), ROWS);
    dataset = source.resolveSibling("out {1}");
    imported =
        Run.done(
            "import",
            source,
            "-o",
            dataset,
            "--index",
            "k,s",
            "--rows-per-partition",
            2,
            "--schema",
            "k:long,s:string,v:double unit \"km\"",
            "-conf",
            "../hadoop-conf/local/inlay-site.xml",
            "-D",
            "hadoop.tmp.dir=" + FOLDER.newFolder());
  }

  private static Path write(String name, String content) throws IOException {
    return Files.writeString(FOLDER.getRoot().toPath().resolve(name), content);
  }

  @Test
  public void importClosesWithASummaryOnStandardError() {
    assertThat(imported.out()).isEmpty();
    assertThat(imported.err())
        .startsWith("4 rows read, 4 written, 0 rejected.\n2 files, ")
        .contains("rows/s")
        .hasLineCount(2);
  }

  @Test
  public void theLocalConfigurationLoads() {
    Configuration conf = new Configuration();
    conf.addResource(new org.apache.hadoop.fs.Path("../hadoop-conf/local/inlay-site.xml"));
    assertThat(LocalRunner.isLocal(conf)).isTrue();
    assertThat(conf.get(LocalRunner.THREADS)).isEqualTo("2");
    assertThat(conf.get("hadoop.tmp.dir")).startsWith(System.getProperty("java.io.tmpdir"));
  }

  @Test
  public void aTableIsAlignedAndHarmless() {
    assertThat(Run.done("cat", dataset).out())
        .isEqualTo(
            """
            k  s                 v
            -  -----------  ------
            1                 null
            2  a               1.0
            2  b               0.5
            3  x,\\n\\u001by  -10.25
            """);
  }

  @Test
  public void aTableCountsCellsAndNotCharacters() throws IOException {
    assertThat(Run.done("cat", write("wide.csv", "s,n\n東京,1\ne\u0301,2\n")).out())
        .isEqualTo("s     n\n----  -\n東京  1\ne\u0301     2\n");
  }

  @Test
  public void aLongTableLosesNoRow() throws IOException {
    List<String> numbers = IntStream.range(0, 12_000).mapToObj(String::valueOf).toList();
    Path file = write("long.csv", "n\n" + String.join("\n", numbers));
    assertThat(Run.done("cat", file).out().lines().skip(2).map(String::strip)).isEqualTo(numbers);
  }

  @Test
  public void csvGivesBackWhatWasRead() {
    assertThat(Run.done("cat", source, "--as", "csv").out()).isEqualTo(ROWS);
  }

  @Test
  public void csvKeepsARowThatIsOneNull() throws IOException {
    Run run =
        Run.done("cat", write("nulls.csv", "n,s\n1,\n2,x\n"), "--columns", "s", "--as", "csv");
    assertThat(run.out()).isEqualTo("s\n\"\"\nx\n");
    assertThat(run.err()).contains("null");
  }

  @Test
  public void csvHasOneHeaderThoughAColumnWidens() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Schema narrow = Schema.parse("n:long");
    try (RowPrinter printer = new CsvPrinter(narrow, new Console(out, System.err, false))) {
      printer.print(Tuple.of(narrow, 7));
      printer.print(Tuple.of(Schema.parse("n:string"), "007"));
    }
    assertThat(out.toString(UTF_8)).isEqualTo("n\n7\n007\n");
  }

  @Test
  public void jsonLinesKeepTypesAndStopAtTheLimit() {
    assertThat(Run.done("cat", dataset, "--as", "jsonl", "--limit", 2).out())
        .isEqualTo("{\"k\":1,\"s\":\"\",\"v\":null}\n{\"k\":2,\"s\":\"a\",\"v\":1.0}\n");
  }

  @Test
  public void aRangeMayBeAPrefixAndNeedsNoIndexColumnShown() {
    assertThat(Run.done("cat", dataset, "--from", "2,b", "--columns", "v", "--as", "csv").out())
        .isEqualTo("v\n0.5\n-10.25\n");
    assertThat(
            Run.done(
                    "cat",
                    dataset,
                    "--from",
                    1,
                    "--to",
                    2,
                    "--inclusive",
                    "upper",
                    "--columns",
                    "s",
                    "--as",
                    "csv")
                .out())
        .isEqualTo("s\na\nb\n");
    Run.of("cat", dataset, "--from", "two").assertFails(2, "two");
  }

  @Test
  public void rowsBeforeABadOneArePrintedAndSkippedOnesAreCounted() throws IOException {
    Path file = write("bad.csv", "n\n1\noops\n3\n");
    Run strict = Run.of("cat", file, "--schema", "n:long", "--as", "csv");
    strict.assertFails(1, "bad.csv", "line 3", "oops");
    assertThat(strict.out()).isEqualTo("n\n1\n");
    Run lenient =
        Run.done("cat", file, "--schema", "n:long", "--as", "csv", "--on-error", "lenient");
    assertThat(lenient.out()).isEqualTo("n\n1\n3\n");
    assertThat(lenient.err()).contains("1 bad record");
  }

  @Test
  public void infoShowsUnitsBarsAndBounds() {
    assertThat(Run.done("info", dataset).out())
        .contains("k, s (sorted)")
        .containsPattern("v +double +km")
        .containsPattern("part0000000001.parquet +2 +[0-9.]+ K?i?B +█+.* 2,b +3,\"x,");
  }

  @Test
  public void infoShowsTheDetectedDialect() throws IOException {
    assertThat(Run.done("info", write("semicolons.csv", "a;b\n1;2,5\n")).out())
        .containsPattern("separator .*;")
        .containsPattern("b +double");
  }

  @Test
  public void infoAsJson() throws IOException {
    JsonNode info = new ObjectMapper().readTree(Run.done("info", dataset, "--json").out());
    assertThat(info.at("/rows").asLong()).isEqualTo(4);
    assertThat(info.at("/columns/2/unit").asText()).isEqualTo("km");
    assertThat(info.at("/partitions/1/lower")).hasToString("[2,\"b\"]");
    assertThat(info.at("/partitions/1/bytes").asLong())
        .isEqualTo(Files.size(dataset.resolve("part0000000001.parquet")));
  }
}
