package dev.inlay.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs the JMH benchmarks, and checks that each library had the right values. */
record Microbenchmarks(int forks, int warmups, int iterations, int milliseconds) {
  List<Figure> reading(Sample sample) throws Exception {
    Configuration conf = new Configuration();
    long expected = CsvLibrary.FASTCSV.read(sample, conf, new Digest(/* readsText= */ true));
    List<Figure> figures = new ArrayList<>();
    for (CsvLibrary library : CsvLibrary.values()) {
      if (library == CsvLibrary.PANGOOL && sample.shape() == Shape.QUOTED) {
        // It does not take a doubled quote for a quote.
        continue;
      }
      if (library.read(sample, conf, new Digest(/* readsText= */ true)) != expected) {
        throw new IllegalStateException(
            library.label + " and FastCSV disagree on " + sample.file());
      }
      figures.add(measure(ReadBenchmark.class, library.name(), library.label, sample));
    }
    return figures;
  }

  List<Figure> binaryReading(Sample sample) throws Exception {
    Configuration conf = new Configuration();
    long expected = CsvLibrary.FASTCSV.read(sample, conf, new Digest(/* readsText= */ true));
    List<Figure> figures = new ArrayList<>();
    for (BinaryLibrary library : BinaryLibrary.values()) {
      Path file = library.format.fileOf(sample);
      if (library.read(file, sample.shape().kinds(), conf, new Digest(/* readsText= */ true))
          != expected) {
        throw new IllegalStateException(library.label + " misread " + file);
      }
      figures.add(
          measure(BinaryBenchmark.class, library.name(), library.label, sample)
              .withData(library.format.name().toLowerCase(Locale.ROOT)));
    }
    return figures;
  }

  List<Figure> writing(Sample sample) throws IOException, RunnerException, SQLException {
    DuckDb.Contents expected = DuckDb.contents(sample);
    Path output = WriteBenchmark.output(sample.file());
    List<Figure> figures = new ArrayList<>();
    for (ParquetLibrary library : ParquetLibrary.values()) {
      figures.add(measure(WriteBenchmark.class, library.name(), library.label, sample));
      if (!DuckDb.contents(sample.shape(), List.of(output)).equals(expected)) {
        throw new IllegalStateException(
            library.label + " did not write the rows of " + sample.file());
      }
      Files.delete(output);
    }
    return figures;
  }

  /** In millions of rows a second. */
  private Figure measure(Class<?> benchmark, String library, String label, Sample sample)
      throws IOException, RunnerException {
    var options =
        new OptionsBuilder()
            .include(benchmark.getName())
            .param("library", library)
            .param("shape", sample.shape().name())
            .param("file", sample.file().toString())
            .forks(forks)
            .jvmArgs("-Xms2g", "-XX:+UseParallelGC")
            .warmupIterations(warmups)
            .warmupTime(TimeValue.milliseconds(milliseconds))
            .measurementIterations(iterations)
            .measurementTime(TimeValue.milliseconds(milliseconds))
            .shouldFailOnError(true)
            .output(sample.file().resolveSibling("jmh.log").toString())
            .build();
    var files = new Runner(options).runSingle().getPrimaryResult().getStatistics();
    double millions = (double) sample.rows() / 1e6;
    return new Figure(
        sample.shape().label(),
        label,
        millions * files.getPercentile(50),
        millions * files.getMin(),
        millions * files.getMax(),
        files.getN());
  }
}
