package dev.inlay.job.internal.partition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SpooledInputTest {
  private static final String SPOOL = "-Dinlay.sample.spool-bytes=1";

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  /** Counts the bytes that are read through it. */
  public static final class Counting extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("counting:///");
    }

    @Override
    public String getScheme() {
      return "counting";
    }
  }

  @Test
  public void givesTheRowsRejectsAndErrorsOfAnImportThatSamples() throws IOException {
    // The last value widens its column, and so has the job run again.
    IntFunction<String> line =
        n -> "%d,%s,%s".formatted(n % 700, n % 9000 == 8999 ? "x" : n, n == 29_999 ? "0.5" : "1");
    gzip("a.csv.gz", 0, 12_000, line);
    gzip("b.csv.gz", 12_000, 12_000, line);
    gzip("c.csv.gz", 12_000, 30_000, line);
    List<String> results = new ArrayList<>();
    for (String key : List.of("-Dinlay.sample.spool-bytes=1g", SPOOL)) {
      File out = new File(temporary.getRoot(), "_out" + results.size());
      List<Object> command =
          new ArrayList<>(List.of("import", temporary.getRoot(), "-o", out, "--index", "k", key));
      command.addAll(List.of("--type", "n=long", "-Dinlay.sort.range-bytes=50k"));
      command.add("-D" + FileInputFormat.SPLIT_MAXSIZE + "=20000");
      Run.of(command.toArray()).assertFails(1, "a.csv.gz, line 9001");
      command.addAll(List.of("--on-error", "controlled", "--max-errors", 3));

      assertThat(Run.done(command.toArray()).err())
          .contains("30,000 rows read, 29,997 written, 3 rejected");

      StringBuilder result = new StringBuilder(Run.done("cat", out, "--as", "csv").out());
      try (Stream<java.nio.file.Path> rejects = Files.list(out.toPath().resolve("_rejects"))) {
        for (java.nio.file.Path rejected : rejects.sorted().toList()) {
          result.append(Files.readString(rejected));
        }
      }
      results.add(result.toString());
    }
    assertThat(results.get(1)).isEqualTo(results.get(0));
  }

  @Test
  @SuppressWarnings("deprecation") // Only these statistics are kept by class.
  public void anArchiveIsReadOnce() throws IOException {
    Random random = new Random(1);
    File file = gzip("a.csv.gz", 0, 200_000, n -> random.nextLong() + "," + n + ",1");
    FileSystem.Statistics read = FileSystem.getStatistics("counting", Counting.class);
    long before = read.getBytesRead();

    Run.done(
        "import",
        "counting://" + file,
        "-o",
        new File(temporary.getRoot(), "out"),
        "--index=k",
        "-Dfs.counting.impl=" + Counting.class.getName(),
        SPOOL);

    assertThat(read.getBytesRead() - before).isBetween(file.length(), file.length() * 3 / 2);
  }

  private File gzip(String name, int from, int to, IntFunction<String> line) throws IOException {
    File file = temporary.newFile(name);
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file.toPath()))) {
      out.write(
          IntStream.range(from, to)
              .mapToObj(n -> line.apply(n) + "\n")
              .collect(Collectors.joining("", "k,n,v\n", ""))
              .getBytes(UTF_8));
    }
    return file;
  }
}
