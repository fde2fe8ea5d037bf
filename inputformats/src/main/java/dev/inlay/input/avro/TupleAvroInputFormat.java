package dev.inlay.input.avro;

import dev.inlay.input.Input;
import dev.inlay.input.InputBuilder;
import dev.inlay.input.TupleInputFormat;
import dev.inlay.input.spi.SharedOptions;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;

/** Reads Avro container files as tuples, whatever the files' extensions. */
public final class TupleAvroInputFormat extends TupleInputFormat {
  private static final String FORMAT = "avro";

  /** Starts an input of these files, folders or globs. */
  public static Builder builder(Path... paths) {
    return new Builder(paths).format(FORMAT);
  }

  @Override
  protected Input configured(JobContext job) {
    return super.configured(job).with(SharedOptions.FORMAT.name(), FORMAT);
  }

  /** The options of Avro input. */
  public static final class Builder extends InputBuilder<Builder> {
    private Builder(Path... paths) {
      super(paths);
    }
  }
}
