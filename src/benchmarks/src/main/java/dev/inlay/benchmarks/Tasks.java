package dev.inlay.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Times Inlay and DuckDB, in turn, on work other than sorting plain CSV. */
final class Tasks {
  private static final String GROUP =
      """
      root: results
      assets:
        items: {source: items.parquet}
        output:
          input: items
          steps:
            - group: {by: partkey, aggregate: {n: count(), sold: sum(quantity), top: max(price)}}
      """;

  /** Inlay's arguments, DuckDB's query, and the extension of what both write. */
  private record Task(String name, List<Object> arguments, String query, String extension) {}

  private final Path launcher;
  private final Sample sample;
  private final Path folder;
  private final Path results;
  private final Path output;

  Tasks(Path launcher, Sample sample) {
    this.launcher = launcher;
    this.sample = sample;
    folder = sample.file().resolveSibling("tasks");
    results = folder.resolve("results");
    output = results.resolve("output");
  }

  /** Runs one statement, as a process of its own. */
  public static void main(String[] sql) throws SQLException {
    DuckDb.execute(sql[0]);
  }

  /** In seconds. */
  List<Figure> measure(int runs) throws IOException, InterruptedException, SQLException {
    Folders.delete(folder);
    Files.createDirectories(folder);
    List<Figure> figures = new ArrayList<>();
    for (Task task : prepare()) {
      List<Double> inlay = new ArrayList<>();
      List<Double> duck = new ArrayList<>();
      Set<DuckDb.Contents> written = new HashSet<>();
      for (int run = 0; run < runs; run++) {
        Folders.delete(results);
        inlay.add(inlay(task.arguments));
        written.add(DuckDb.contents(output, task.extension));
        Folders.delete(results);
        Path file = Files.createDirectories(output).resolve("all." + task.extension);
        duck.add(time(WholeJobs.java(Tasks.class, copy(task.query, file))));
        written.add(DuckDb.contents(output, task.extension));
      }
      if (written.size() > 1) {
        throw new IllegalStateException("The contenders disagree on " + task.name + ".");
      }
      figures.add(Figure.of(task.name, "Inlay", inlay));
      figures.add(Figure.of(task.name, "DuckDB", duck));
    }
    Folders.delete(folder);
    return figures;
  }

  private List<Task> prepare() throws IOException, InterruptedException, SQLException {
    Path gzip = folder.resolve("items.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzip), 1 << 16)) {
      Files.copy(sample.file(), out);
    }
    Path parquet = folder.resolve("items.parquet");
    DuckDb.execute(copy("FROM " + DuckDb.csv(sample), parquet));
    String items = DuckDb.literal(parquet);
    Path parts = folder.resolve("parts.parquet");
    DuckDb.execute(
        copy("SELECT partkey, min(remark) AS name FROM " + items + " GROUP BY 1", parts));
    Path left = folder.resolve("left");
    Path right = folder.resolve("right");
    inlay(List.of("import", parquet, "-o", left, "--index", "partkey"));
    inlay(List.of("import", parts, "-o", right, "--index", "partkey"));
    Path pipeline = Files.writeString(folder.resolve("group.yaml"), GROUP);
    String schema = sample.shape().schema().toString();
    Path json = folder.resolve("items.jsonl");
    DuckDb.execute("COPY (FROM " + items + ") TO " + DuckDb.literal(json) + " (FORMAT json)");
    return List.of(
        new Task(
            "sort gzip",
            List.of("import", gzip, "-o", output, "--index", "partkey", "--schema", schema),
            "FROM " + DuckDb.csv(new Sample(sample.shape(), gzip)) + " ORDER BY partkey",
            "parquet"),
        new Task(
            "sort Parquet",
            List.of("import", parquet, "-o", output, "--index", "partkey"),
            "FROM " + items + " ORDER BY partkey",
            "parquet"),
        new Task(
            "sort JSON Lines",
            List.of("import", json, "-o", output, "--index", "partkey"),
            "FROM " + DuckDb.literal(json) + " ORDER BY partkey",
            "parquet"),
        new Task("export", List.of("export", parquet, "-o", output), "FROM " + items, "csv"),
        new Task(
            "join",
            List.of("join", left, right, "-o", output),
            "SELECT partkey, * EXCLUDE (partkey) FROM %s JOIN %s USING (partkey)"
                .formatted(
                    DuckDb.literal(left.resolve("*.parquet")),
                    DuckDb.literal(right.resolve("*.parquet"))),
            "parquet"),
        new Task(
            "group",
            List.of("build", pipeline),
            "SELECT partkey, count(*), sum(quantity)::BIGINT, max(price) FROM %s GROUP BY 1 ORDER BY 1"
                .formatted(items),
            "parquet"));
  }

  private static String copy(String query, Path file) {
    String options = file.toString().endsWith(".csv") ? "" : " (COMPRESSION zstd)";
    return "COPY (" + query + ") TO " + DuckDb.literal(file) + options;
  }

  private double inlay(List<Object> arguments) throws IOException, InterruptedException {
    return time(
        Stream.concat(Stream.of(launcher), arguments.stream()).map(Object::toString).toList());
  }

  private double time(List<String> command) throws IOException, InterruptedException {
    return WholeJobs.time(command, folder.resolve("job.log"));
  }
}
