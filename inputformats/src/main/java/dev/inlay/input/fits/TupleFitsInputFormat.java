package dev.inlay.input.fits;

import dev.inlay.input.Input;
import dev.inlay.input.InputBuilder;
import dev.inlay.input.TupleInputFormat;
import dev.inlay.input.fits.internal.FitsFormat;
import dev.inlay.input.internal.reader.TableFinder;
import dev.inlay.input.spi.SharedOptions;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;

/** Reads the binary and ASCII tables of FITS files as tuples, whatever the files' extensions. */
public final class TupleFitsInputFormat extends TupleInputFormat {
  private static final String FORMAT = "fits";

  /** Starts an input of these files, folders or globs. */
  public static Builder builder(Path... paths) {
    return new Builder(paths).format(FORMAT);
  }

  @Override
  protected Input configured(JobContext job) {
    return super.configured(job).with(SharedOptions.FORMAT.name(), FORMAT);
  }

  /** The options of FITS input. */
  public static final class Builder extends InputBuilder<Builder> {
    private Builder(Path... paths) {
      super(paths);
    }

    /** Reads the HDU at this position, where 0 is the primary. The default is the first table. */
    public Builder hdu(int position) {
      return hdu(String.valueOf(position));
    }

    /** Reads the first HDU with this name, in any case. */
    public Builder hdu(String name) {
      return option(TableFinder.HDU, name);
    }

    /** Reads each table of a file, or each with the name of {@link #hdu(String)}. */
    public Builder allHdus() {
      return option(TableFinder.ALL_HDUS, "true");
    }

    /** Adds these header cards as columns, from the table's header or else the primary. */
    public Builder keywords(String... names) {
      return listOption(FitsFormat.KEYWORDS.name(), List.of(names));
    }

    /** Reads a table even if it does not match its {@code DATASUM}. By default that is an error. */
    public Builder ignoreDatasum() {
      return option(FitsFormat.IGNORE_DATASUM, "true");
    }

    /** How to read text beyond ASCII. The default is UTF-8. */
    @Override
    public Builder charset(Charset charset) {
      return super.charset(charset);
    }
  }
}
