package dev.inlay.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One operation writes a table that is in memory as a Parquet file, on one thread. */
@State(Scope.Benchmark)
public class WriteBenchmark {
  @Param public ParquetLibrary library = ParquetLibrary.INLAY;
  @Param public Shape shape = Shape.LINEITEM;

  @Param("")
  public String file = "";

  private ParquetLibrary.@Nullable Loaded rows;

  /** Where the rows of a CSV file are written. */
  static Path output(Path csv) {
    return csv.resolveSibling("written.parquet");
  }

  /** Reads the rows, which is not timed. */
  @Setup
  public void load() throws IOException {
    rows = library.load(new Sample(shape, Path.of(file)));
  }

  /** Writes over the last operation's file. */
  @Benchmark
  public void write() throws IOException {
    requireNonNull(rows).writeTo(output(Path.of(file)));
  }
}
