package dev.inlay.input.spi.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.NamedFields;
import dev.inlay.input.spi.BadRecordException;
import java.io.IOException;

/**
 * Takes the cells of one line from a {@link CellFormat}, each with the name of its column. They may
 * come in any order, and a column that gets none is null.
 */
public final class Cells {
  private final NamedFields fields = new NamedFields();
  private final CellFormat.Cutter cutter;

  Cells(CellFormat.Cutter cutter) {
    this.cutter = cutter;
  }

  /** Adds a cell as CSV reads a bare field: null if it is empty or one of the null strings. */
  public void add(String name, String text) throws BadRecordException {
    byte[] bytes = text.getBytes(UTF_8);
    put(name, bytes, 0, bytes.length, false);
  }

  /** The same, for UTF-8 such as a range of {@link LineReader#bytes}. It makes no object. */
  public void add(String name, byte[] bytes, int from, int to) throws BadRecordException {
    put(name, bytes, from, to, false);
  }

  /** Adds a cell as CSV reads a quoted field: in a column of text it is never null. */
  public void addQuoted(String name, String text) throws BadRecordException {
    byte[] bytes = text.getBytes(UTF_8);
    put(name, bytes, 0, bytes.length, true);
  }

  private void put(String name, byte[] bytes, int from, int to, boolean quoted)
      throws BadRecordException {
    int number = fields.names().size() + 1;
    if (name.isEmpty()) {
      throw new BadRecordException(number, "Value " + number + " has no name.");
    }
    if (number > Fields.MOST) {
      throw new BadRecordException(number, "The line has more than " + Fields.MOST + " values.");
    }
    fields.add(name, bytes, from, to, quoted);
  }

  /** Replaces the cells with a line's, and returns whether it holds a row. */
  boolean cut(LineReader line) throws IOException {
    fields.clear();
    return cutter.cut(line, this);
  }

  NamedFields fields() {
    return fields;
  }
}
