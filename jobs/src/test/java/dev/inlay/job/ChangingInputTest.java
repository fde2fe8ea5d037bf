package dev.inlay.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.cli.Run;
import dev.inlay.dataset.Dataset;
import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.Input;
import dev.inlay.input.Scan;
import dev.inlay.input.TupleReader;
import dev.inlay.manifest.Manifest;
import dev.inlay.output.WriteMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Inputs that are not what they seem: changed meanwhile, holding the output, or another program's.
 */
public class ChangingInputTest {
  private static final WriteOptions OVERWRITE =
      WriteOptions.defaults().withMode(WriteMode.OVERWRITE);

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private final Configuration conf = new Configuration();

  @Test
  public void aFileThatIsReplacedIsRefusedEvenWithTheSameSizeAndTime() throws IOException {
    java.nio.file.Path file = write("a.csv", "k\n1\n2\n3\n4\n");
    Scan scan = Input.of(path("a.csv")).scan(conf);
    List<? extends InputSplit> splits = scan.splits(6);
    assertThat(keys(scan.open(splits.get(0)))).containsExactly(1L, 2L);

    java.nio.file.Path newer = write("newer", "k\n4\n3\n2\n1\n");
    Files.setLastModifiedTime(newer, Files.getLastModifiedTime(file));
    Files.move(newer, file, StandardCopyOption.ATOMIC_MOVE);
    assertThatThrownBy(() -> keys(scan.open(splits.get(1))))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("a.csv", "replaced");
  }

  @Test
  public void aJobWhoseInputIsReplacedPublishesNothingUnderAnyPolicy() throws IOException {
    for (DataPolicy policy : DataPolicy.values()) {
      write("a.csv", "k\n1\n2\n");
      Dataset planned = Dataset.open(conf, Input.builder(path("a.csv")).onError(policy).build());
      Files.move(write("newer", "k\n7\n8\n"), file("a.csv"), StandardCopyOption.ATOMIC_MOVE);
      assertThatThrownBy(() -> planned.write(path("out"))).hasMessageContaining("replaced");
      assertThat(file("out")).doesNotExist();
    }
  }

  @Test
  public void aFileThatGrowsWhileItIsOpenIsRefusedUnlessThatIsAllowed() throws IOException {
    java.nio.file.Path file = write("a.csv", "k\n1\n2\n");
    TupleReader strict = Input.of(path("a.csv")).open(conf);
    TupleReader allowing = Input.of(path("a.csv")).with("check-unchanged", "false").open(conf);
    assertThat(strict.next().getLong(0)).isEqualTo(1);
    Files.writeString(file, "3\n", StandardOpenOption.APPEND);
    assertThatThrownBy(() -> keys(strict)).hasMessageContaining("inlay.input.check-unchanged");
    assertThat(keys(allowing)).containsExactly(1L, 2L);
  }

  @Test
  public void aPartFileThatContradictsTheManifestIsRefused() throws IOException {
    write("a.csv", "k\n1\n2\n3\n");
    ImportJob.of(Input.of(path("a.csv")), path("t"), WriteOptions.defaults()).run(conf);
    java.nio.file.Path manifest = file("t/" + Manifest.FILE);
    String right = Files.readString(manifest);
    for (String fact : List.of("\"sizes\" ?: ?\\[ ?", "\"bytes\" ?: ?")) {
      Files.writeString(manifest, right.replaceFirst("(" + fact + ")", "$11"));
      assertThatThrownBy(() -> keys(Input.of(path("t")).open(conf)))
          .hasMessageContainingAll("part0000000000.parquet", "its dataset lists");
      // This would copy the file without decoding it.
      assertThatThrownBy(() -> Dataset.open(conf, path("t")).write(path("copy")))
          .hasMessageContaining("part0000000000.parquet");
    }
  }

  @Test
  public void aDatasetThatIsSwappedForOneWithTheSameSizesIsRefused() throws IOException {
    for (boolean foreign : new boolean[] {false, true}) {
      Path current = dataset("current" + foreign, 11, foreign);
      Path next = dataset("next" + foreign, 22, foreign);
      Dataset planned = Dataset.open(conf, current);
      Files.move(file(current.getName()), file("old" + foreign));
      Files.move(file(next.getName()), file(current.getName()));

      assertThatThrownBy(() -> planned.filter(row -> true).write(path("out")))
          .hasMessageContaining("replaced after the read began");
      assertThat(file("out")).doesNotExist();
    }
  }

  @Test
  public void aResumedAppendTellsApartDatasetsWithTheSameSizes() throws IOException {
    WriteOptions resume = WriteOptions.defaults().withMode(WriteMode.APPEND).withResume(true);
    for (int key : new int[] {11, 22}) {
      ImportJob.of(Input.of(dataset("daily", key, true)), path("all"), resume).run(conf);
      ImportJob.of(Input.of(path("daily")), path("all"), resume).run(conf);
      Files.move(file("daily"), file("done" + key));
    }
    assertThat(keys(Input.of(path("all")).open(conf))).containsExactly(11L, 22L);
  }

  /** One of a single row. A foreign manifest has no sizes in bytes or checksums. */
  private Path dataset(String name, int key, boolean foreign) throws IOException {
    write("row.csv", "k\n" + key + "\n");
    WriteOptions options = WriteOptions.defaults().withCompression("none");
    ImportJob.of(Input.of(path("row.csv")), path(name), options).run(conf);
    if (foreign) {
      java.nio.file.Path manifest = file(name + "/" + Manifest.FILE);
      Files.writeString(manifest, Files.readString(manifest).replace("\"inlay\"", "\"other\""));
    }
    return path(name);
  }

  @Test
  public void aPixelThatContradictsItsCatalogIsRefused() throws IOException {
    write("a.csv", "k,ra,dec\n1,1.5,2.5\n");
    Run.done("sky", file("a.csv"), "-o", file("sky"), "--ra", "ra", "--dec", "dec");
    java.nio.file.Path facts = file("sky/_inlay_checksums.csv");
    Files.writeString(facts, Files.readString(facts).replaceFirst("(\\n\\d+,\\d+),1,", "$1,2,"));

    Run.of("cat", file("sky")).assertFails(1, "It has 1 rows", "lists 2");
  }

  @Test
  public void aLinkToAFileOfTheOutputIsNotReadAgain() throws IOException {
    write("in/a.csv", "k\n1\n2\n");
    Run.done("export", file("in"), "-o", file("out"));
    Files.createSymbolicLink(file("in/latest.csv"), file("out/part-00000.csv"));

    assertThat(Run.done("export", file("in"), "-o", file("out"), "--overwrite").err())
        .contains("latest.csv is not read");
    assertThat(keys(Input.of(path("out")).open(conf))).containsExactly(1L, 2L);
    assertThatThrownBy(() -> Dataset.open(conf, path("in")).save(path("out"), OVERWRITE))
        .hasMessageContaining("inside the input");
  }

  @Test
  public void anOutputInsideTheInputIsNotReadAgain() throws IOException {
    write("in/day/a.csv", "k\n1\n2\n");
    Files.createSymbolicLink(file("link"), file("in"));
    for (String input : List.of("in", "in", "in/*", "in/*/*", "link", "in/../in")) {
      ImportJob.of(Input.of(path(input)), path("in/out"), OVERWRITE).run(conf);
      assertThat(keys(Input.of(path("in/out")).open(conf))).as(input).containsExactly(1L, 2L);
    }
    assertThat(
            Run.done(
                    "collate",
                    file("in"),
                    "-o",
                    file("in/out"),
                    "--overwrite",
                    "--rows-per-partition",
                    "9")
                .err())
        .contains("is not read");
    assertThat(keys(Input.of(path("in/out")).open(conf))).containsExactly(1L, 2L);
    assertThatThrownBy(() -> Dataset.open(conf, path("in")).save(path("in/out"), OVERWRITE))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("inside the input");

    ImportJob.of(Input.of(path("in/day"), path("in/out")), path("in/out"), OVERWRITE).run(conf);
    assertThat(keys(Input.of(path("in/out")).open(conf))).containsExactly(1L, 2L, 1L, 2L);
  }

  @Test
  public void anExportInsideItsInputIsNotReadAgain() throws IOException {
    write("in/a.csv", "k\n1\n2\n");
    for (int night = 0; night < 2; night++) {
      assertThat(
              ExportJob.toAvro(Input.of(path("in")), path("in/out"), same -> same)
                  .withMode(WriteMode.OVERWRITE)
                  .run(conf)
                  .rowsWritten())
          .isEqualTo(2);
    }
  }

  @Test
  public void aTableThatAnotherProgramGovernsIsRefusedByName() throws IOException {
    Map<String, String> markers =
        Map.of(
            "Delta", "_delta_log/00000000000000000000.json",
            "Hudi", ".hoodie/hoodie.properties",
            "Iceberg", "metadata/00001-5f0c2a1e-0000-4000-8000-000000000000.metadata.json");
    for (String kind : markers.keySet()) {
      String table = "lake" + kind.length() + "/t";
      write(table + "/" + markers.get(kind), "{}");
      write(table + "/data/year=2020/a.csv", "k\n1\n");
      java.nio.file.Path links = Files.createDirectory(file("links" + kind));
      Files.createSymbolicLink(links.resolve("x"), file(table + "/data/year=2020"));
      for (String input : List.of("", "/x", "/x/*.csv")) {
        assertThatThrownBy(() -> Input.of(path("links" + kind + input)).scan(conf))
            .hasMessageContaining(kind);
      }
      for (String input : List.of("", "/..", "/data", "/data/year=2020", "/data/*/*.csv")) {
        assertThatThrownBy(() -> Input.of(path(table + input)).scan(conf))
            .as(input)
            .isInstanceOf(DataException.class)
            .hasMessageContaining(kind);
      }
      Scan named = Input.of(path(table + "/data/year=2020/a.csv")).scan(conf);
      assertThat(named.warnings()).anyMatch(warning -> warning.contains(kind));
      assertThat(keys(named.open())).containsExactly(1L);
    }
    write("plain/metadata/a.csv", "k\n5\n");
    assertThat(keys(Input.of(path("plain")).open(conf))).containsExactly(5L);
  }

  private java.nio.file.Path file(String name) {
    return temporary.getRoot().toPath().resolve(name);
  }

  private Path path(String name) {
    return new Path(file(name).toString());
  }

  private java.nio.file.Path write(String name, String text) throws IOException {
    Files.createDirectories(file(name).getParent());
    return Files.writeString(file(name), text);
  }

  private static List<Long> keys(TupleReader rows) throws IOException {
    try (rows) {
      return rows.nextChunk(100).stream().map(row -> row.getLong(0)).toList();
    }
  }
}
