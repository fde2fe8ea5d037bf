package dev.inlay.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Times whole processes that sort a CSV file into zstd Parquet, and checks what each wrote.
 *
 * @param patience a contender that has taken so many seconds on a file is not run on it again
 */
record WholeJobs(Path launcher, int runs, int patience) {
  /** In seconds. */
  List<Figure> measure(Sample sample) throws IOException, InterruptedException, SQLException {
    Path output = sample.file().resolveSibling("output");
    Path log = output.resolveSibling("job.log");
    // The launcher's first start builds its class archive.
    time(List.of(launcher.toString(), "--version"), log);
    DuckDb.Contents expected = DuckDb.contents(sample);
    List<Figure> figures = new ArrayList<>();
    for (Map.Entry<String, List<String>> contender : commands(sample, output).entrySet()) {
      List<Double> seconds = new ArrayList<>();
      for (double spent = 0; seconds.isEmpty() || (seconds.size() < runs && spent < patience); ) {
        Folders.delete(output);
        double taken = time(contender.getValue(), log);
        seconds.add(taken);
        spent += taken;
      }
      check(contender.getKey(), output, sample, expected);
      figures.add(Figure.of(sample.shape().label(), contender.getKey(), seconds));
    }
    Folders.delete(output);
    return figures;
  }

  static void check(String contender, Path output, Sample sample, DuckDb.Contents expected)
      throws IOException, SQLException {
    List<Path> files = Folders.parquetFiles(output);
    if (!DuckDb.contents(sample.shape(), files).equals(expected)
        || !DuckDb.isSorted(sample.shape(), files)) {
      throw new IllegalStateException(
          "%s left in %s something other than the rows of %s in order."
              .formatted(contender, output, sample.file()));
    }
  }

  private Map<String, List<String>> commands(Sample sample, Path output) {
    Shape shape = sample.shape();
    Map<String, List<String>> commands = new LinkedHashMap<>();
    commands.put(
        "Inlay",
        List.of(
            launcher.toString(),
            "import",
            sample.file().toString(),
            "-o",
            output.toString(),
            "--index",
            shape.key(),
            "--schema",
            shape.schema().toString()));
    commands.put("DuckDB", java(DuckDb.class, sample, output));
    commands.put("Stock MapReduce", java(StockJob.class, sample, output));
    return commands;
  }

  private static List<String> java(Class<?> main, Sample sample, Path output) {
    return java(main, sample.shape().name(), sample.file().toString(), output.toString());
  }

  static List<String> java(Class<?> main, String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseParallelGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(List.of(arguments));
    return command;
  }

  static double time(List<String> command, Path log) throws IOException, InterruptedException {
    return time(new ProcessBuilder(command), log);
  }

  static double time(ProcessBuilder command, Path log) throws IOException, InterruptedException {
    long began = System.nanoTime();
    Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    if (process.waitFor() != 0) {
      throw new IOException("A contender failed:\n" + Files.readString(log));
    }
    return (double) (System.nanoTime() - began) / 1e9;
  }
}
