package dev.inlay.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Times nothing: it holds the contenders to doing the same work. */
public class ContendersTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Sample sample(Shape shape) throws Exception {
    return Sample.in(folder.getRoot().toPath(), shape, 1);
  }

  @Test
  public void readersGiveTheSameValues() throws Exception {
    Sample sample = sample(Shape.LINEITEM);
    Configuration conf = new Configuration();
    long expected = CsvLibrary.FASTCSV.read(sample, conf, new Digest(true));
    for (CsvLibrary library : CsvLibrary.values()) {
      assertThat(library.read(sample, conf, new Digest(true)))
          .as(library.label)
          .isEqualTo(expected);
    }
    for (BinaryLibrary library : BinaryLibrary.values()) {
      Path file = library.format.fileOf(sample);
      assertThat(library.read(file, Shape.LINEITEM.kinds(), conf, new Digest(true)))
          .as(library.name())
          .isEqualTo(expected);
    }
  }

  @Test
  public void writersKeepEveryRowOfEveryShape() throws Exception {
    Path file = folder.getRoot().toPath().resolve("written.parquet");
    for (Shape shape : Shape.values()) {
      Sample sample = sample(shape);
      for (ParquetLibrary library : ParquetLibrary.values()) {
        library.load(sample).writeTo(file);
        assertThat(DuckDb.contents(shape, List.of(file)))
            .as("%s on %s", library, shape)
            .isEqualTo(DuckDb.contents(sample));
      }
    }
  }
}
