package dev.inlay.input.internal.reader;

import dev.inlay.error.DataException;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** A format whose files may hold several tables, or none. */
public interface TableFinder {
  Option<String> HDU =
      Option.text(
              "hdu",
              "N|NAME",
              "FITS or VOTable: the table. The primary HDU is 0. Default: the first.")
          .setBy("TupleFitsInputFormat.Builder.hdu()");
  Option<Boolean> ALL_HDUS =
      Option.flag("all-hdus", "Read each table of a file, or each of that name.")
          .setBy("TupleFitsInputFormat.Builder.allHdus()");

  /** The file itself, some sections of it, or nothing if it is to be passed over. */
  List<InputFile> tables(InputFile file, ReadOptions options, Consumer<String> warnings)
      throws IOException;

  /** What to do about a file with no table, given why. */
  static List<InputFile> none(DataException why, ReadOptions options, Consumer<String> warnings)
      throws DataException {
    if (options.get(SharedOptions.ON_ERROR) == DataPolicy.STRICT) {
      throw why;
    }
    warnings.accept("It is passed over. " + why.getMessage());
    return List.of();
  }
}
