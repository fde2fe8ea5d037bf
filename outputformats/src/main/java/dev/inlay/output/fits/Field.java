package dev.inlay.output.fits;

import dev.inlay.error.DataException;
import dev.inlay.internal.text.FitsCards;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a column is stored, which shows only once all its values have been seen. Lists of one shape
 * are arrays in the row, other lists of numbers lie in the heap, and what is left is JSON.
 */
final class Field {
  /** A VOTable's spelling of a scale, which FITS does not allow. */
  private static final Pattern POWER_OF_TEN =
      Pattern.compile("^1(?:\\.0*)?[eE]([+-]?\\d+) *(?=[A-Za-z])");

  private final Column column;
  private final int position;
  private final Element element;

  /** The whole value as text, for lists that FITS has no form for. */
  private final Element asText;

  private final boolean isList;
  private final boolean mayUseHeap;

  /** That of the first list; empty until then. */
  private List<Integer> shape = List.of();

  private boolean ragged;
  private boolean hasNullList;
  private long heapValues;
  private int longestList;

  Field(Column column, int position) {
    this.column = column;
    this.position = position;
    Type innermost = ColumnNotes.innermost(column.type());
    element = new Element(innermost);
    asText = new Element(column.type());
    isList = column.type().kind() == Kind.LIST;
    mayUseHeap = isList && !element.isText() && innermost.equals(column.type().element().type());
  }

  void observe(Tuple row) throws DataException {
    if (column.type().kind().isText()
        && !row.isNull(position)
        && row.getString(position).indexOf(0) >= 0) {
      throw new DataException(
          "Column \"" + column.name() + "\" has a NUL, which would end the text in FITS.");
    }
    if (!isList) {
      element.observe(row, position);
      return;
    }
    if (!mayUseHeap) {
      asText.observe(row, position);
    }
    hasNullList |= row.isNull(position);
    if (!row.isNull(position)) {
      shape = shape.isEmpty() ? shapeOf(row, position) : shape;
      ragged |= shape.contains(0) || !ColumnNotes.hasShape(row, position, shape);
      heapValues += row.getList(position).size();
      longestList = Math.max(longestList, row.getList(position).size());
      observeElements(row.getList(position));
    }
  }

  private static List<Integer> shapeOf(Values from, int at) {
    List<Integer> lengths = new ArrayList<>(List.of(from.isNull(at) ? 0 : from.getList(at).size()));
    if (lengths.get(0) > 0 && from.getList(at).column(0).type().kind() == Kind.LIST) {
      lengths.addAll(shapeOf(from.getList(at), 0));
    }
    return lengths;
  }

  private void observeElements(ValueList list) {
    for (int at = 0; at < list.size(); at++) {
      if (list.column(at).type().kind() != Kind.LIST) {
        element.observe(list, at);
      } else if (!list.isNull(at)) {
        observeElements(list.getList(at));
      }
    }
  }

  /** Ends the observing. */
  void settle() {
    shape = shape.isEmpty() ? column.shape() : shape;
    ragged |= isList && shape.isEmpty();
    if (isInHeap()) {
      element.moveToHeap();
    }
    if (hasNullList && !ragged) {
      element.observeNull();
    }
  }

  private boolean isInHeap() {
    return ragged && mayUseHeap;
  }

  private Element stored() {
    return ragged && !mayUseHeap ? asText : element;
  }

  /** The values in each row. */
  private long count() {
    return ragged ? 1 : shape.stream().mapToLong(length -> length).reduce(1, Math::multiplyExact);
  }

  long width() {
    return isInHeap() ? 2 * Long.BYTES : count() * stored().width();
  }

  long heapBytes() {
    return isInHeap() ? heapValues * element.width() : 0;
  }

  void describe(FitsCards header, String name) throws DataException {
    int number = position + 1;
    Element stored = stored();
    long repeat = stored.isText() ? width() : count();
    header
        .text("TTYPE" + number, name)
        .text(
            "TFORM" + number,
            isInHeap()
                ? "Q" + element.letter() + "(" + longestList + ")"
                : repeat + "" + stored.letter());
    if (isList && !ragged && (shape.size() > 1 || stored.isText() || repeat == 1)) {
      List<Integer> axes = new ArrayList<>(shape);
      if (stored.isText()) {
        axes.add(stored.width());
      }
      Collections.reverse(axes);
      header.text(
          "TDIM" + number,
          axes.stream().map(String::valueOf).collect(Collectors.joining(",", "(", ")")));
    }
    stored.describe(header, number, column.name());
    header
        .text("TUNIT" + number, POWER_OF_TEN.matcher(column.unit()).replaceFirst("10**$1 "))
        .text("TUCD" + number, column.ucd())
        .text("TCOMM" + number, column.description());
  }

  /** Writes its part of a row, given the bytes of the heap before it. Returns those after it. */
  long write(Tuple row, long heap, DataOutput out) throws IOException {
    if (isInHeap()) {
      int length = row.isNull(position) ? 0 : row.getList(position).size();
      out.writeLong(length);
      out.writeLong(heap);
      return heap + (long) length * element.width();
    }
    if (!isList || ragged) {
      stored().write(row, position, out);
    } else if (row.isNull(position)) {
      for (long left = count(); left > 0; left--) {
        element.writeNull(out);
      }
    } else {
      writeElements(row.getList(position), out);
    }
    return heap;
  }

  void writeHeap(Tuple row, DataOutput out) throws IOException {
    if (isInHeap() && !row.isNull(position)) {
      writeElements(row.getList(position), out);
    }
  }

  private void writeElements(ValueList list, DataOutput out) throws IOException {
    for (int at = 0; at < list.size(); at++) {
      if (list.column(at).type().kind() == Kind.LIST) {
        writeElements(list.getList(at), out);
      } else {
        element.write(list, at, out);
      }
    }
  }
}
