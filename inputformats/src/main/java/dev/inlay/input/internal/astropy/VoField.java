package dev.inlay.input.internal.astropy;

import dev.inlay.error.DataException;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.tuple.Column;
import java.util.List;
import java.util.stream.Stream;

/**
 * A VOTable's FIELD.
 *
 * @param lengths the array's axes, from the one that varies fastest; the last is -1 if it varies in
 *     length
 * @param nullValue what its VALUES element says stands for null, or empty
 */
public record VoField(
    String name,
    String datatype,
    List<Integer> lengths,
    String unit,
    String ucd,
    String description,
    String nullValue) {
  static List<Integer> lengths(String arraysize) throws DataException {
    String text = arraysize.strip();
    if (!text.matches("([1-9]\\d{0,6}x){0,8}(\\d{1,9}|\\d{0,9}\\*)|")) {
      throw new DataException(
          "A FIELD has the arraysize " + arraysize + ", which is none such as 3, 2x3 or *.");
    }
    return text.isEmpty()
        ? List.of()
        : Stream.of(text.split("x"))
            .map(axis -> axis.endsWith("*") ? -1 : Integer.parseInt(axis))
            .toList();
  }

  /** The column, with this field's notes where it has none. */
  public Column describe(Column column) {
    return ColumnNotes.filledFrom(
        column,
        Column.of(name, column.type()).withUnit(unit).withUcd(ucd).withDescription(description));
  }
}
