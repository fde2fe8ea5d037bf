package dev.inlay.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Times a catalog with a margin and an id index beside a plain import, both in a heap of 512 MB.
 */
final class Publishing {
  private static final String STARS =
      """
      SELECT (hash(i) >> 2)::BIGINT AS source_id, random() * 360 AS ra, (random() + random() + random() - 1.5) * 50 AS dec,
        (17 + random())::FLOAT AS g, (17 + random())::FLOAT AS r, (17 + random())::FLOAT AS i, (17 + random())::FLOAT AS z,
        random()::FLOAT AS parallax, (random() * 400)::SMALLINT AS visits, ['deep', 'wide', 'galactic'][i % 3 + 1] AS survey
      FROM range(10000000) t(i)""";

  private Publishing() {}

  /** In seconds. */
  static List<Figure> measure(Path launcher, Path folder, int runs)
      throws IOException, InterruptedException, SQLException {
    Folders.delete(folder);
    Path parquet = Files.createDirectories(folder).resolve("stars.parquet");
    Path fits = folder.resolve("fits");
    Path output = folder.resolve("output");
    DuckDb.execute("COPY (" + STARS + ") TO " + DuckDb.literal(parquet));
    time(folder, launcher, "export", parquet, "-o", fits, "--as", "fits");
    List<Double> catalogs = new ArrayList<>();
    List<Double> imports = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      catalogs.add(
          time(
              folder,
              launcher,
              "sky",
              fits,
              "-o",
              output,
              "--margin",
              10,
              "--id-index",
              "source_id"));
      Folders.delete(output);
      imports.add(
          time(
              folder,
              launcher,
              "import",
              fits,
              "-o",
              output,
              "--index",
              "source_id",
              "--rows-per-partition",
              500_000));
      Folders.delete(output);
    }
    Folders.delete(folder);
    return List.of(
        Figure.of("stars", "Collection", catalogs), Figure.of("stars", "Dataset", imports));
  }

  private static double time(Path folder, Object... words)
      throws IOException, InterruptedException {
    ProcessBuilder command = new ProcessBuilder(Stream.of(words).map(Object::toString).toList());
    command.environment().put("JAVA_OPTS", "-Xmx512m");
    return WholeJobs.time(command, folder.resolve("job.log"));
  }
}
