package dev.inlay.input.ecsv.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.astropy.YamlHeader;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The columns that a header declares. A mask is no column of the table, but part of another. */
final class EcsvTable {
  private final YamlHeader header;
  private final List<Datatype> datatypes = new ArrayList<>();
  private final Schema stored;
  private final Map<String, String> masks;
  private final Schema schema;

  EcsvTable(YamlHeader header) throws DataException {
    this.header = header;
    if (!List.of("", " ", ",").contains(header.delimiter())) {
      throw new DataException(
          "ECSV's delimiter is a space or a comma, not " + Excerpt.of(header.delimiter()) + ".");
    }
    if (header.columns().size() > Fields.MOST) {
      throw new DataException("The ECSV header has more than " + Fields.MOST + " columns.");
    }
    Set<String> names = new HashSet<>();
    List<Column> columns = new ArrayList<>();
    for (YamlHeader.Entry entry : header.columns()) {
      Datatype datatype = Datatype.of(entry);
      if (!names.add(entry.name())) {
        throw new DataException("The ECSV header has two columns named \"" + entry.name() + "\".");
      }
      datatypes.add(datatype);
      columns.add(
          entry
              .describe(Column.of(entry.name(), datatype.type()))
              .withShape(datatype.dimensions() == 0 ? List.of() : Datatype.shape(entry)));
    }
    stored = Schema.of(columns);
    masks = header.masksIn(stored);
    Set<String> hidden = new HashSet<>(masks.values());
    schema = Schema.of(columns.stream().filter(column -> !hidden.contains(column.name())).toList());
  }

  Schema schema() {
    return schema;
  }

  /** A column for every field in a record, masks included. */
  Schema stored() {
    return stored;
  }

  /** The name of every field in a record, masks included. */
  List<String> fieldNames() {
    return stored.names();
  }

  boolean isCommaDelimited() {
    return header.delimiter().equals(",");
  }

  /** astropy writes the text "null" without quotes, where Gaia means a missing value. */
  boolean spellsNull() {
    return !header.byAstropy();
  }

  Map<String, String> masks() {
    return masks;
  }

  TextColumn textColumn(String name) {
    int field = stored.position(name);
    return CellParsers.column(field, stored.column(field), datatypes.get(field));
  }
}
