package dev.inlay.benchmarks;

import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One operation opens a CSV file and reads all of it, on one thread. */
@State(Scope.Benchmark)
public class ReadBenchmark {
  @Param public CsvLibrary library = CsvLibrary.INLAY;
  @Param public Shape shape = Shape.LINEITEM;

  @Param("")
  public String file = "";

  private final Configuration conf = new Configuration();

  /** Returns the digest of the values. */
  @Benchmark
  public long read() throws Exception {
    return library.read(new Sample(shape, Path.of(file)), conf, new Digest(/* readsText= */ false));
  }
}
