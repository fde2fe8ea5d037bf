package dev.inlay.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Inlay;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class FullDiskClusterTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Path disk;
  private Path good;
  private Path flawed;
  private String output;

  @Before
  public void makeInputs() throws IOException {
    disk = folder.newFolder().toPath();
    output = FillingFileSystem.SCHEME + ":" + disk.resolve("out");
    good = Samples.csv(folder.newFile("good.csv").toPath(), 0, 10);
    flawed =
        Files.writeString(folder.newFile("flawed.csv").toPath(), "id,name\n21,a\n2,b,c\n20,d\n");
  }

  @Test
  public void anAppendThatFillsTheDiskAtAnyWriteChangesNothing() throws IOException {
    here("import", good, "-o", output, "--index", "id").succeeded();
    fillAtEachWrite(
        "import", flawed, "-o", output, "--append", "--on-error", "controlled", "--max-errors", 1);
  }

  @Test
  public void anOverwriteThatFillsTheDiskAtAnyWriteChangesNothing() throws IOException {
    here("import", good, "-o", output).succeeded();
    fillAtEachWrite("import", flawed, "-o", output, "--overwrite", "--on-error", "lenient");
  }

  @Test
  public void anExportThatFillsTheDiskAtAnyWriteChangesNothing() throws IOException {
    here("export", good, "-o", output).succeeded();
    fillAtEachWrite("export", flawed, "-o", output, "--overwrite", "--on-error", "lenient");
  }

  private void fillAtEachWrite(Object... arguments) throws IOException {
    Map<Path, String> before = contents(disk);
    for (int writes = 0; ; writes++) {
      FillingFileSystem.fillAfter(writes);
      Run run = here(arguments);
      if (!FillingFileSystem.empty()) {
        run.succeeded();
        assertThat(writes).as("writes that were made to fail").isGreaterThan(1);
        assertThat(contents(disk)).isNotEqualTo(before);
        return;
      }
      assertThat(run.failure(1))
          .as("write %d", writes)
          .contains(disk.toString(), FillingFileSystem.REASON);
      assertThat(contents(disk)).as("after %s", run.err()).isEqualTo(before);
    }
  }

  @Test
  public void mapOutputThatCannotBeWrittenNamesTheTemporaryFolder() throws Exception {
    assertThat(failWithSmallFiles("-Dmapreduce.input.fileinputformat.split.maxsize=100000000"))
        .contains("file.out");
  }

  @Test
  public void aSpillThatCannotBeWrittenNamesTheTemporaryFolder() throws Exception {
    assertThat(
            failWithSmallFiles(
                "-Dmapreduce.input.fileinputformat.split.maxsize=200000",
                "-Dinlay.sort.range-bytes=1g",
                "-Dinlay.task.memory=8m"))
        .contains(".spill");
  }

  /** These files bypass Hadoop's file systems, so the operating system is made to refuse them. */
  private String failWithSmallFiles(String... options) throws Exception {
    Path temporary = folder.newFolder().toPath();
    Path out = disk.resolve("out");
    Run.inlay("import", good, "-o", out).succeeded();
    Map<Path, String> before = contents(disk);
    Path large = Samples.csv(folder.newFile("large.csv").toPath(), 0, 400_000);
    List<String> limited =
        new ArrayList<>(
            List.of("bash", "-c", "ulimit -f 1024 && exec \"$@\"", "bash", Run.INLAY, "import"));
    limited.addAll(List.of(options));

    String message =
        Run.of(
                Map.of(),
                limited,
                large,
                "-o",
                out,
                "--index",
                "name",
                "--overwrite",
                "-Dhadoop.tmp.dir=" + temporary)
            .failure(1);

    assertThat(message).contains(temporary.toString(), "cannot be written", "hadoop.tmp.dir");
    assertThat(contents(disk)).isEqualTo(before);
    assertThat(temporary).isEmptyDirectory();
    return message;
  }

  /** Runs the command in this process, where the file system's switch is. */
  private static Run here(Object... arguments) {
    String scheme =
        "-Dfs." + FillingFileSystem.SCHEME + ".impl=" + FillingFileSystem.class.getName();
    String[] words =
        Stream.concat(Arrays.stream(arguments), Stream.of(scheme))
            .map(String::valueOf)
            .toArray(String[]::new);
    PrintStream usual = System.err;
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    System.setErr(new PrintStream(err, true));
    try {
      return new Run(new Inlay().run(words), "", err.toString());
    } finally {
      System.setErr(usual);
    }
  }

  private static Map<Path, String> contents(Path root) throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.toList()) {
        contents.put(
            path,
            Files.isDirectory(path)
                ? "folder"
                : "hash " + Arrays.hashCode(Files.readAllBytes(path)));
      }
    }
    return contents;
  }
}
