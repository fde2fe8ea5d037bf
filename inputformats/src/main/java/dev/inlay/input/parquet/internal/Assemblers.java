package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.ValueList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Makes the assemblers of a file's fields, and keeps the cursors that they read from. */
final class Assemblers {
  private final ParquetFile file;
  private final RowFault fault;
  private final int longestList;
  private final int columns;
  private final List<ColumnCursor> cursors = new ArrayList<>();

  Assemblers(ParquetFile file, RowFault fault, int longestList, int columns) {
    this.columns = columns;
    this.longestList = longestList;
    this.file = file;
    this.fault = fault;
  }

  List<ColumnCursor> cursors() {
    return cursors;
  }

  Assembler of(Shape shape) {
    if (shape instanceof Shape.Scalar scalar) {
      ColumnCursor cursor = new ColumnCursor(scalar, file, fault, columns);
      cursors.add(cursor);
      return cursor;
    }
    return shape instanceof Shape.Group group ? struct(group) : list((Shape.Sequence) shape);
  }

  private Assembler struct(Shape.Group group) {
    int first = cursors.size();
    Assembler[] fields = new Assembler[group.fields().size()];
    for (int i = 0; i < fields.length; i++) {
      Shape field = group.fields().get(i);
      boolean nullableKey =
          field.column().nullable() && !group.column().type().fields().column(i).nullable();
      fields[i] = nullableKey ? refusingNull(of(field), field.node()) : of(field);
    }
    ColumnCursor[] under = cursorsFrom(first);
    int present = group.node().isOptional() ? group.node().definition() : 0;
    return (to, at) -> {
      if (present > 0 && under[0].definition() < present) {
        to.setNull(at);
        skipEntry(under);
      } else {
        Tuple struct = to.startStruct(at);
        for (int i = 0; i < fields.length; i++) {
          fields[i].read(struct, i);
        }
      }
    };
  }

  /** Some writers declare a map's keys optional. */
  private Assembler refusingNull(Assembler key, Node node) {
    return (to, at) -> {
      key.read(to, at);
      if (to.isNull(at)) {
        fault.note(node, "a map's key is null.");
      }
    };
  }

  private Assembler list(Shape.Sequence sequence) {
    int first = cursors.size();
    Assembler element = of(sequence.element());
    ColumnCursor[] under = cursorsFrom(first);
    int filled = sequence.repeated().definition();
    int repetition = sequence.repeated().repetition();
    boolean nullable = sequence.column().nullable();
    return (to, at) -> {
      int definition = under[0].definition();
      if (definition >= filled) {
        ValueList list = to.startList(at);
        do {
          if (list.size() == longestList) {
            throw new DataException(
                "column \"%s\": a list has more than the %d elements that InputBuilder.maxRecordSize() allows."
                    .formatted(sequence.node().path(), longestList));
          }
          element.read(list, list.add());
        } while (under[0].repetition() == repetition);
        return;
      }
      if (nullable && definition < filled - 1) {
        to.setNull(at);
      } else {
        to.startList(at);
      }
      skipEntry(under);
    };
  }

  private ColumnCursor[] cursorsFrom(int first) {
    return cursors.subList(first, cursors.size()).toArray(ColumnCursor[]::new);
  }

  /** A null or an empty list takes one entry in every column under it. */
  private static void skipEntry(ColumnCursor[] columns) throws IOException {
    for (ColumnCursor column : columns) {
      column.skipEntry();
    }
  }
}
