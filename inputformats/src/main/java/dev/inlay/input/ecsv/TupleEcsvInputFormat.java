package dev.inlay.input.ecsv;

import dev.inlay.input.Input;
import dev.inlay.input.InputBuilder;
import dev.inlay.input.TupleInputFormat;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.spi.SharedOptions;
import java.nio.charset.Charset;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;

/** Reads astropy's Enhanced CSV as tuples, whatever the files' extensions. */
public final class TupleEcsvInputFormat extends TupleInputFormat {
  private static final String FORMAT = "ecsv";

  /** Starts an input of these files, folders or globs. */
  public static Builder builder(Path... paths) {
    return new Builder(paths).format(FORMAT);
  }

  @Override
  protected Input configured(JobContext job) {
    return super.configured(job).with(SharedOptions.FORMAT.name(), FORMAT);
  }

  /** The options of ECSV input. */
  public static final class Builder extends InputBuilder<Builder> {
    private Builder(Path... paths) {
      super(paths);
    }

    /** The files' encoding. The default is UTF-8. */
    @Override
    public Builder charset(Charset charset) {
      return super.charset(charset);
    }

    /** What starts a comment line among the rows; empty for nothing. The default is {@code #}. */
    public Builder comment(String prefix) {
      return option(CellOptions.COMMENT, prefix);
    }
  }
}
