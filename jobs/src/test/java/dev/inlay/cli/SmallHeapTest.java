package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Each input either goes through a heap of 128 MB or is refused by name. */
public class SmallHeapTest {
  @ClassRule public static final SmallHeap HEAP = new SmallHeap();
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private static final String[] NEEDS_HEAP = {"needs a heap of at least", "JAVA_OPTS=-Xmx"};

  private final SplittableRandom random = new SplittableRandom(1);
  private int outputs;

  @Test
  public void manyThreadsShareTheHeap() throws IOException {
    Path input = csv("k,v", 300_000, i -> i + "," + text(200));
    written(
        "300,000",
        "import",
        input,
        "--index",
        "v",
        "--threads",
        32,
        "-D",
        "inlay.sort.reducer-bytes=1m");
  }

  @Test
  public void longCellsGoThroughFewerTasks() throws IOException {
    Path input = csv("k,ra,dec,v", 12, i -> i * 7 % 12 + ",1.5,2.5," + text(4_000_000));
    Path plain = written("12", "import", input, "--threads", 8);
    Path sorted =
        written("12", "import", plain, "--index", "k", "--rows-per-partition", 2, "--threads", 8);
    assertThat(HEAP.run("verify", sorted, "--threads", 8).status()).isZero();
    written("12", "collate", sorted, "--rows-per-partition", 6, "--threads", 8);
    Path text = written("12", "export", plain, "--threads", 8);
    assertThat(Run.done("cat", text, "--as", "csv").out().hashCode())
        .isEqualTo(Files.readString(input).hashCode());
    written("12", "sky", sorted, "--threads", 8);
  }

  @Test
  public void groupsWithLongExtremesAreGivenOutEarly() throws IOException {
    csv("k,v", 600, i -> i % 300 + "," + "x".repeat(500_000) + i);
    Path pipeline =
        Files.writeString(
            folder.getRoot().toPath().resolve("p.yaml"),
            """
            assets:
              cells: {source: in.csv}
              tops:
                input: cells
                steps:
                  - group: {by: k, aggregate: {top: max(v), n: count()}}
                  - group: {by: n, aggregate: {keys: count()}}
            """);

    Run run = HEAP.run("build", pipeline, "--threads", 1);

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(Run.done("cat", pipeline.resolveSibling("out/tops"), "--as", "csv").out())
        .isEqualTo("n,keys\n2,300\n");
  }

  @Test
  public void columnsTakeTurnsAtLongCells() throws IOException {
    Path input =
        csv(
            cells(50, i -> "c" + i),
            50,
            row -> cells(50, i -> i == row ? "x".repeat(2_500_000) : "x"));
    written("50", "import", input, "--threads", 1);
  }

  @Test
  public void aWideTableIsWrittenAndReadAgain() throws IOException {
    String row = cells(6000, i -> String.valueOf(random.nextInt(1000)));
    Path input = csv("k," + cells(6000, i -> "c" + i), 300, i -> i + "," + row);
    Path dataset =
        written(
            "300",
            "import",
            input,
            "--index",
            "k",
            "--rows-per-partition",
            100,
            "--threads",
            8,
            "-D",
            "mapreduce.input.fileinputformat.split.maxsize=1000000");
    written(
        "300",
        "export",
        dataset,
        "--threads",
        8,
        "-D",
        "mapreduce.input.fileinputformat.split.maxsize=1000000");
  }

  @Test
  public void aFileEndsBeforeItsFooterFillsTheHeap() throws IOException {
    String row = cells(2000, i -> "x" + text(30));
    Path input = csv(cells(2000, i -> "c" + i), 700, i -> row);
    Path dataset = written("700", "import", input, "--threads", 1, "-D", "inlay.task.memory=1m");
    assertThat(dataset.resolve("part0000000001.parquet")).exists();
  }

  @Test
  public void tooManyColumnsAreRefused() throws IOException {
    Path input = csv(cells(25_000, i -> "c" + i), 2, row -> cells(25_000, i -> "1"));
    refused("25,000 columns", "import", input);
  }

  @Test
  public void aRowThatCannotFitIsRefused() throws IOException {
    Path input = csv("k,v", 50_000, i -> i + "," + (i == 40_000 ? "x".repeat(15 << 20) : "x"));
    refused("A row of 15.0 MiB", "import", input, "--index", "k");
  }

  @Test
  public void aRecordOrAPageThatCannotBeReadIsRefused() throws IOException {
    Path input = csv("k,v", 1, i -> "1," + "x".repeat(70 << 20));
    refused(input + ": A record of more than", "export", input, "--max-record-size", "1g");
    Path parquet = output();
    Run.done("import", input, "--max-record-size", "1g", "-o", parquet);
    refused("a page of each wanted column", "export", parquet);
  }

  @Test
  public void longKeysInManyFilesAreRefused() throws IOException {
    Path input = csv("k", 300, i -> i + "x".repeat(100_000));
    refused("least and greatest key", "import", input, "--index", "k", "--rows-per-partition", 1);
  }

  private Path written(String rows, Object... args) throws IOException {
    Path output = output();
    Run run = HEAP.run(with(args, output));
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.err()).containsPattern("(^| )" + rows + "( rows)? written");
    return output;
  }

  private void refused(String cause, Object... args) throws IOException {
    Path output = output();
    Run run = HEAP.run(with(args, output));
    run.assertFails(1, NEEDS_HEAP);
    assertThat(run.err()).contains(cause);
    assertThat(output).doesNotExist();
  }

  private static Object[] with(Object[] args, Path output) {
    return Stream.concat(Stream.of(args), Stream.of("-o", output)).toArray();
  }

  private Path output() {
    return folder.getRoot().toPath().resolve("out" + outputs++);
  }

  private Path csv(String header, int rows, IntFunction<String> row) throws IOException {
    Path file = folder.newFile("in.csv").toPath();
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(header + "\n");
      for (int i = 0; i < rows; i++) {
        out.write(row.apply(i) + "\n");
      }
    }
    return file;
  }

  private static String cells(int count, IntFunction<String> cell) {
    return IntStream.range(0, count).mapToObj(cell).collect(Collectors.joining(","));
  }

  private String text(int length) {
    byte[] bytes = new byte[length / 2];
    random.nextBytes(bytes);
    return "x" + HexFormat.of().formatHex(bytes);
  }
}
