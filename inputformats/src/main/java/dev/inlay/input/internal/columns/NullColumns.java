package dev.inlay.input.internal.columns;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.listing.FormatChooser;
import dev.inlay.input.internal.listing.Listing;
import dev.inlay.input.internal.options.RangeOption;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Tells a clash of types from one that only nulls cause. A writer has to give a column of nulls
 * some type: pandas takes double, and DuckDB int.
 */
public record NullColumns(Listing listing, FormatChooser formats, ReadOptions options) {
  /** The type that holds the column in every file where it has a value, if there is one. */
  public Optional<Type> typeOfValues(String column, Collection<List<InputFile>> byFormat)
      throws IOException {
    Optional<Type> type = Optional.of(Type.NULL);
    for (List<InputFile> files : byFormat) {
      Format format = formats.of(files.get(0));
      InferringFormat.Inference text =
          format instanceof InferringFormat inferring ? inferring.infer(files, options) : null;
      for (InputFile file : files) {
        Schema all = text != null ? text.schema() : listing.schema(file, format);
        if (all.find(column) < 0 && options.get(SharedOptions.UNION_COLUMNS)) {
          continue;
        }
        if (all.find(column) < 0) {
          return Optional.empty();
        }
        Schema only = all.select(List.of(column));
        Optional<Type> wider = type.get().widen(only.column(0).type());
        if (!wider.equals(type)
            && mayHaveValue(file, only, text != null ? text.options() : options)) {
          if (wider.isEmpty()) {
            return wider;
          }
          type = wider;
        }
      }
    }
    return type;
  }

  /** A dataset's or a catalog's files are not among those given, so they count as filled. */
  private boolean mayHaveValue(InputFile file, Schema column, ReadOptions given)
      throws IOException {
    if (listing.standsForOthers(file)) {
      return true;
    }
    Tuple row = new Tuple(column);
    try (RowReader rows = formats.of(file).open(file.whole(), column, RangeOption.remove(given))) {
      while (rows.next(row)) {
        if (!row.isNull(0)) {
          return true;
        }
      }
      return false;
    } catch (DataException unreadable) {
      return true;
    }
  }
}
