package dev.inlay.input.dataset;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.index.KeyRange;
import dev.inlay.input.Input;
import dev.inlay.input.TupleInputFormat;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Manifest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;

/**
 * Reads a range of a dataset's index in any job. It opens no file outside the range, and prunes row
 * groups and pages inside one.
 *
 * <pre>{@code
 * KeyRange night = KeyRange.of(Key.of(60000), Key.of(60001));
 * DatasetInputFormat.builder(conf, new Path("stars"), night).build().applyTo(job);
 * }</pre>
 *
 * <p>Set it up with {@link #builder}, or with the input path and the keys {@code
 * inlay.input.range-from}, {@code range-to} and {@code range-inclusive}; the range's columns are
 * taken from the manifest.
 */
public class DatasetInputFormat extends TupleInputFormat {
  private static final String RANGE_COLUMNS = "range-columns";

  /** Starts an input of the rows of a dataset whose keys lie in a range. */
  public static Input.Builder builder(Configuration conf, Path dataset, KeyRange range)
      throws IOException {
    return Input.builder(dataset).range(index(dataset, conf), range);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    try {
      return super.getSplits(job);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  @Override
  protected Input configured(JobContext job) {
    Input input = super.configured(job);
    Configuration conf = job.getConfiguration();
    if (input.paths().isEmpty() || input.options(conf).get(RANGE_COLUMNS).isPresent()) {
      return input;
    }
    try {
      List<String> index = index(input.paths().get(0), conf);
      for (Path other : input.paths().subList(1, input.paths().size())) {
        if (!index(other, conf).equals(index)) {
          throw new UsageException(
              "%s is not indexed by %s, as the first dataset is."
                  .formatted(PathText.of(other), index));
        }
      }
      return input.withList(RANGE_COLUMNS, index);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> index(Path dataset, Configuration conf) throws IOException {
    FileSystem fileSystem = dataset.getFileSystem(conf);
    if (!Manifest.existsIn(fileSystem, dataset)) {
      throw new DataException(
          "%s is not a dataset: it has no %s.".formatted(PathText.of(dataset), Manifest.FILE));
    }
    return Manifest.read(fileSystem, dataset).indexColumns();
  }
}
