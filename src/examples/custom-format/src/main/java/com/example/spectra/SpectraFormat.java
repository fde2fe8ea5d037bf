package com.example.spectra;

import dev.inlay.input.spi.FileContent;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.Splitting;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;

/**
 * Spectra in a big-endian binary file: an int that gives the samples in each spectrum, and then
 * records of an id (long), a redshift (double) and that many fluxes (float).
 */
public final class SpectraFormat implements Format {
  private static final Schema SCHEMA =
      Schema.parse("id:long not null,redshift:double,flux:list<float> unit \"Jy\"");

  private static final Option<Double> FLUX_SCALE =
      Option.of(
              "flux-scale", Double.class, "FACTOR", "Multiply each flux by this.", Double::valueOf)
          .withDefault("1");

  @Override
  public List<Option<?>> options() {
    return List.of(FLUX_SCALE);
  }

  @Override
  public String name() {
    return "spectra";
  }

  @Override
  public Schema schema(InputFile file, ReadOptions options) {
    return SCHEMA;
  }

  /** Records have one size, so a reader can work out where its first one starts. */
  @Override
  public Splitting splitting(InputFile file, ReadOptions options) {
    return Splitting.ROWS;
  }

  @Override
  public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
    double fluxScale = options.get(FLUX_SCALE);
    FileContent in = part.file().content(options.configuration());
    try {
      return new SpectraReader(in, part, columns, fluxScale);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }
}
