package dev.inlay.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times loads into a dataset of lineitem beside plain imports. */
final class Loads {
  private static final List<Object> SORTED =
      List.of("--index", "shipdate,orderkey,linenumber", "--rows-per-partition", 200_000);

  private final Path launcher;
  private final Sample sample;
  private final Path folder;

  Loads(Path launcher, Sample sample) {
    this.launcher = launcher;
    this.sample = sample;
    folder = sample.file().resolveSibling("loads");
  }

  /** In seconds. */
  List<Figure> measure(int runs) throws IOException, InterruptedException, SQLException {
    Folders.delete(folder);
    Path landing = Files.createDirectories(folder.resolve("landing"));
    Files.createLink(landing.resolve("all.csv"), sample.file());
    Path dataset = folder.resolve("dataset");
    inlay(landing, dataset, "--incremental");
    List<Double> loads = new ArrayList<>();
    List<Double> imports = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      Path more = landing.resolve(run + ".csv");
      DuckDb.execute(
          "COPY (FROM %s USING SAMPLE 1%% (bernoulli, %d)) TO %s"
              .formatted(DuckDb.csv(sample), run, DuckDb.literal(more)));
      loads.add(inlay(landing, dataset, "--incremental"));
      imports.add(inlay(more, folder.resolve("alone"), "--overwrite"));
    }
    WholeJobs.time(
        List.of(launcher.toString(), "compact", dataset.toString()), folder.resolve("job.log"));
    List<Double> upserts = new ArrayList<>();
    Path day = folder.resolve("day.csv");
    DuckDb.execute(
        "COPY (FROM %s WHERE shipdate = '1995-06-17') TO %s"
            .formatted(DuckDb.csv(sample), DuckDb.literal(day)));
    for (int run = 0; run < runs; run++) {
      Set<Path> gone = files(dataset);
      upserts.add(inlay(day, dataset, "--append", "--keep=last"));
      int before = gone.size();
      gone.removeAll(files(dataset));
      System.err.printf("The upsert of one day rewrote %d of %d files.%n", gone.size(), before);
    }
    List<Figure> figures = new ArrayList<>(lake(runs));
    Folders.delete(folder);
    figures.addAll(
        List.of(
            Figure.of("1% more", "Incremental load", loads),
            Figure.of("1% more", "Import alone", imports),
            Figure.of("one day", "Upsert", upserts)));
    return figures;
  }

  /**
   * Folders by ship date in a heap of 512 MB, beside DuckDB; and an Iceberg table beside a dataset.
   */
  private List<Figure> lake(int runs) throws IOException, InterruptedException {
    Path output = folder.resolve("output");
    String query =
        "COPY (FROM %s ORDER BY shipdate, orderkey, linenumber) TO %s (FORMAT parquet, COMPRESSION zstd, PARTITION_BY (shipdate))"
            .formatted(DuckDb.csv(sample), DuckDb.literal(output));
    ProcessBuilder partitioned = command(sample.file(), output, "--partition-by=shipdate");
    partitioned.environment().put("JAVA_OPTS", "-Xmx512m");
    List<ProcessBuilder> commands =
        List.of(
            partitioned,
            new ProcessBuilder(WholeJobs.java(Tasks.class, query)),
            command(sample.file(), output, "--as=iceberg"),
            command(sample.file(), output));
    List<List<Double>> times =
        commands.stream().<List<Double>>map(each -> new ArrayList<>()).toList();
    for (int run = 0; run < runs * commands.size(); run++) {
      Folders.delete(output);
      times
          .get(run % commands.size())
          .add(WholeJobs.time(commands.get(run % commands.size()), folder.resolve("job.log")));
    }
    return List.of(
        Figure.of("by day", "Inlay", times.get(0)), Figure.of("by day", "DuckDB", times.get(1)),
        Figure.of("all", "Iceberg table", times.get(2)), Figure.of("all", "Dataset", times.get(3)));
  }

  private static Set<Path> files(Path dataset) throws IOException {
    try (Stream<Path> all = Files.list(dataset)) {
      return all.filter(file -> file.toString().endsWith(".parquet"))
          .collect(Collectors.toCollection(HashSet::new));
    }
  }

  private double inlay(Path input, Path output, Object... options)
      throws IOException, InterruptedException {
    return WholeJobs.time(command(input, output, options), folder.resolve("job.log"));
  }

  private ProcessBuilder command(Path input, Path output, Object... options) {
    return new ProcessBuilder(
        Stream.of(List.of(launcher, "import", input, "-o", output), SORTED, List.of(options))
            .flatMap(List::stream)
            .map(Object::toString)
            .toList());
  }
}
