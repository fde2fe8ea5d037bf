package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.Options;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.streaming.HadoopStreaming;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Hadoop Streaming on the local runner, where Inlay comes from -libjars alone. */
public class StreamingClusterTest {
  private static final String COPY =
      """
      mapred streaming -libjars jobs/target/inlay.jar \
        -D mapred.output.committer.class=dev.inlay.interop.MapredCommitter \
        -D mapreduce.input.fileinputformat.split.maxsize=150000 %s \
        -inputformat dev.inlay.interop.StreamingInputFormat -input %s \
        -outputformat dev.inlay.interop.StreamingOutputFormat -output out %s
      """;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Path home;

  @Before
  public void lookLikeTheCheckout() throws IOException {
    home = folder.getRoot().toPath();
    for (String name : List.of("src", "jobs")) {
      Files.createSymbolicLink(home.resolve(name), Project.ROOT.resolve(name));
    }
  }

  private String shell(String script, int status) throws Exception {
    String mapred =
        """
        cd "$FOLDER"
        mapred() {
          shift
          "$JAVA_HOME/bin/java" -cp "$HADOOP" org.apache.hadoop.streaming.HadoopStreaming \
            -D "hadoop.tmp.dir=$PWD/tmp" -D "mapreduce.jobtracker.staging.root.dir=$PWD/tmp" \
            -D mapreduce.client.progressmonitor.pollinterval=100 -D mapreduce.task.io.sort.mb=4 "$@"
        }
        """;
    String hadoop =
        String.join(
            ":",
            Project.JAR.resolveSibling("lib") + "/*",
            jar(HadoopStreaming.class),
            jar(Options.class));
    return new Program(
            List.of("bash", "-ec", mapred + script),
            Map.of("FOLDER", home.toString(), "HADOOP", hadoop))
        .awaitStatus(status);
  }

  private static String jar(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }

  private List<Tuple> rows(String name) throws IOException {
    var path = new org.apache.hadoop.fs.Path(home.resolve(name).toString());
    try (TupleReader reader = Input.of(path).open(new Configuration())) {
      return reader.nextChunk(2 * Samples.ROWS);
    }
  }

  private void assertCopied(String input) throws IOException {
    List<String> expected = rows(input).stream().map(Tuple::toString).sorted().toList();
    assertThat(expected).hasSize(Samples.ROWS);
    assertThat(rows("out").stream().map(Tuple::toString).sorted().toList()).isEqualTo(expected);
  }

  private String schemaOf(String input) throws IOException {
    return "-D 'inlay.output.schema=" + rows(input).get(0).schema() + "'";
  }

  @Test
  public void theManualsCommandWritesADataset() throws Exception {
    String page = Files.readString(Project.ROOT.resolve("docs/other-engines.md"));
    shell(page.split("```sh\n")[1].split("```")[0], 0);

    long wet =
        rows("src/examples/weather.csv").stream()
            .filter(row -> row.get("rain_mm") instanceof Number mm && mm.doubleValue() > 0)
            .count();
    assertThat(rows("wet-days")).hasSize((int) wet);
    assertThat(rows("wet-days").get(0).toList())
        .containsExactly(LocalDate.of(2024, 3, 1), "Fjällby", 271.95);
  }

  @Test
  public void splitCsvWithLineBreaksGoesThroughAShuffleAsTsv() throws Exception {
    Samples.text(home.resolve("in.csv"), /* withBadRows= */ false);
    String keys = schemaOf("in.csv") + " -D inlay.lines.input=tsv -D inlay.lines.output=tsv";
    String log = shell(COPY.formatted(keys, "in.csv", "-mapper cat -reducer cat"), 0);
    assertThat(log).containsPattern("number of splits:[2-9]");
    assertCopied("in.csv");
  }

  @Test
  public void nestedParquetIsCopiedAsJson() throws Exception {
    Samples.parquet(home.resolve("in.parquet"));
    shell(COPY.formatted(schemaOf("in.parquet"), "in.parquet", "-mapper cat -numReduceTasks 0"), 0);
    assertCopied("in.parquet");
  }

  @Test
  public void aMapperOfSplitFitsLearnsItsFileInBothWays() throws Exception {
    Samples.fits(home.resolve("in.fits"));
    Files.writeString(home.resolve("map.sh"), "sed \"s|^|${mapreduce_map_input_file##*/}\t|\"");
    String keys =
        "-D inlay.output.schema=key:string,file:string,id:long -D inlay.input.columns=id"
            + " -D inlay.lines.input=tsv -D inlay.lines.output=tsv"
            + " -D stream.map.input.ignoreKey=false";
    String log = shell(COPY.formatted(keys, "in.fits", "-mapper 'sh map.sh' -numReduceTasks 0"), 0);

    assertThat(log).containsPattern("number of splits:[2-9]");
    String file = home.toRealPath().resolve("in.fits").toString();
    assertThat(rows("out"))
        .hasSize(Samples.ROWS)
        .doesNotHaveDuplicates()
        .allMatch(row -> row.get("key").equals("in.fits") && row.get("file").equals(file));
  }

  @Test
  public void aWrongLineIsQuotedAndNothingIsWritten() throws Exception {
    String keys = "-D inlay.output.schema=day:date,station:long -D inlay.input.columns=day,station";
    assertThat(shell(COPY.formatted(keys, "src/examples/weather.csv", "-mapper cat"), 1))
        .contains("Cannot write the line '{\"day\":\"2024-03-01\"", "does not fit station:long");
    assertThat(home.resolve("out")).doesNotExist();
  }
}
