package dev.inlay.input.parquet;

import dev.inlay.input.Input;
import dev.inlay.input.TupleInputFormat;
import dev.inlay.input.spi.SharedOptions;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;

/** A {@link TupleInputFormat} that reads every file as Parquet, whatever its name. */
public class TupleParquetInputFormat extends TupleInputFormat {
  /** Starts an input of Parquet files or datasets. */
  public static Input.Builder builder(Path... paths) {
    return Input.builder(paths).format("parquet");
  }

  @Override
  protected Input configured(JobContext job) {
    return super.configured(job).with(SharedOptions.FORMAT.name(), "parquet");
  }
}
