package dev.inlay.input.fits.internal;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Where a table's rows, heap and fields lie. Immutable. */
record TableGeometry(
    Hdu hdu, long rowWidth, long rows, long heapStart, Schema schema, List<Field> fields) {
  private static final int MOST_FIELDS = 999;

  static TableGeometry of(Hdu hdu) throws DataException {
    Header header = hdu.header();
    long rowWidth = header.count("NAXIS1", Hdu.MOST_BYTES);
    long rows = header.count("NAXIS2", Hdu.MOST_BYTES);
    long rowBytes = Hdu.product(rowWidth, rows);
    requireValue(header, "BITPIX", 8);
    requireValue(header, "NAXIS", 2);
    requireValue(header, "GCOUNT", 1);
    int count = (int) header.count("TFIELDS", MOST_FIELDS);
    if (count == 0 || (rowWidth == 0 && rows > 0)) {
      throw new DataException(
          "The table in "
              + hdu.label()
              + " has no columns with data. Choose another with TupleFitsInputFormat.Builder.hdu().");
    }
    // Some writers give 0 for "no gap".
    long heapOffset = header.integer("THEAP").orElse(0);
    if (heapOffset == 0 || hdu.dataSize() == rowBytes) {
      heapOffset = rowBytes;
    } else if (heapOffset < rowBytes || heapOffset > hdu.dataSize()) {
      throw header.wrong("THEAP", "from " + rowBytes + " to " + hdu.dataSize());
    }
    List<Field> fields =
        hdu.isAsciiTable()
            ? AsciiFields.of(header, count, rowWidth)
            : BinaryFields.of(header, count, rowWidth);
    return new TableGeometry(
        hdu, rowWidth, rows, hdu.dataStart() + heapOffset, schema(header, fields), fields);
  }

  private static void requireValue(Header header, String keyword, long value) throws DataException {
    if (header.integer(keyword).orElse(value) != value) {
      throw header.wrong(keyword, value + " in a table");
    }
  }

  /** Names are optional in FITS and may repeat. A made-up name never displaces a given one. */
  private static Schema schema(Header header, List<Field> fields) {
    Set<String> given = new HashSet<>();
    for (Field field : fields) {
      given.add(header.text("TTYPE" + field.number()));
    }
    Set<String> taken = new HashSet<>();
    List<Column> columns = new ArrayList<>();
    for (Field field : fields) {
      String own = header.text("TTYPE" + field.number());
      String stem = own.isEmpty() ? "col" + field.number() : own;
      String name = stem;
      for (int n = 2; (!name.equals(own) && given.contains(name)) || !taken.add(name); n++) {
        name = stem + "_" + n;
      }
      columns.add(
          Column.of(name, field.shape().type(field.element().type()))
              .withUnit(header.text("TUNIT" + field.number()).strip())
              .withDescription(header.text("TCOMM" + field.number()).strip())
              .withUcd(header.text("TUCD" + field.number()).strip())
              .withShape(field.inHeap() ? List.of() : field.shape().lengths(field.count())));
    }
    return Schema.of(columns);
  }

  long rowStart(long row) {
    return hdu.dataStart() + row * rowWidth;
  }

  /** The first row, from 0, that starts at or after an offset; or the number of rows. */
  long firstRowFrom(long offset) {
    long distance = Math.min(offset - hdu.dataStart(), rows * rowWidth);
    return distance <= 0 ? 0 : (distance + rowWidth - 1) / rowWidth;
  }

  /**
   * A warning for each field that has more values than its TDIM, which the standard says are fill.
   */
  List<String> cutValues() {
    return fields.stream()
        .filter(
            field ->
                !field.inHeap()
                    && field.count() > 0
                    && !hdu.isAsciiTable()
                    && field.element().bytes(field.count()) < field.width())
        .map(
            field ->
                "Column \"%s\" has more values than its TDIM%d of %s, and the rest are left out."
                    .formatted(
                        schema.column(field.number() - 1).name(),
                        field.number(),
                        hdu.header().text("TDIM" + field.number())))
        .toList();
  }
}
