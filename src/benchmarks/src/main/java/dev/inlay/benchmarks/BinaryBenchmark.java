package dev.inlay.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One operation opens a Parquet, Avro or FITS file and reads all of it, on one thread. */
@State(Scope.Benchmark)
public class BinaryBenchmark {
  @Param public BinaryLibrary library = BinaryLibrary.INLAY_PARQUET;
  @Param public Shape shape = Shape.LINEITEM;

  /** The CSV file whose rows the binary one has. */
  @Param("")
  public String file = "";

  private final Configuration conf = new Configuration();

  /** Returns the digest of the values. */
  @Benchmark
  public long read() throws IOException {
    Path binary = library.format.fileOf(new Sample(shape, Path.of(file)));
    return library.read(binary, shape.kinds(), conf, new Digest(/* readsText= */ false));
  }
}
