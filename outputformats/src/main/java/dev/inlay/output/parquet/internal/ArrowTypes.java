package dev.inlay.output.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.tuple.Schema;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The Arrow types of a dataset that padawan wrote. polars takes a column's type from the footer's
 * Arrow schema and joins only files that agree, so an append repeats the dataset's.
 */
public final class ArrowTypes {
  /** The columns of the files that are to have the note, and the note. */
  private static final String KEPT = "inlay.output.arrow-schema";

  /** A footer key by which such a file is told from one that may be copied to any dataset. */
  static final String MARK = "inlay.arrow-types";

  private ArrowTypes() {}

  /**
   * The Arrow schema among a footer's notes, or null if there is none that can be read.
   *
   * @throws DataException if it has a type that Inlay's files cannot stand for
   */
  public static @Nullable String toKeep(Map<String, String> footer, String dataset)
      throws DataException {
    String note = footer.get(ArrowSchema.KEY);
    // Inlay's own note is made afresh for each file.
    if (note == null || (footer.containsKey(ColumnNotes.FOOTER_KEY) && !footer.containsKey(MARK))) {
      return null;
    }
    try {
      org.apache.arrow.flatbuf.Schema schema = ArrowSchema.parse(note);
      for (int i = 0; i < schema.fieldsLength(); i++) {
        String unwritable = unwritableType(schema.fields(i), 0);
        if (unwritable != null) {
          throw new DataException(
              ("Cannot append to %s: its column \"%s\" has %s, which Inlay does not write, so polars could not read the old and new files together."
                      + " Append with padawan, or first import the dataset over itself with WriteMode.OVERWRITE, which gives the column Inlay's type.")
                  .formatted(dataset, schema.fields(i).name(), unwritable));
        }
      }
    } catch (RuntimeException unreadable) {
      return null;
    }
    return note;
  }

  /** Has the jobs of this configuration put the note, if any, in their files of these columns. */
  public static void keep(Configuration conf, Schema columns, @Nullable String note) {
    if (note == null) {
      conf.unset(KEPT);
    } else {
      ConfText.setList(conf, KEPT, List.of(types(columns), note));
    }
  }

  /** What {@link #keep} was given, or null for the other files that a job makes on its way. */
  static @Nullable String kept(Configuration conf, Schema columns) {
    List<String> kept = ConfText.getList(conf, KEPT);
    return kept.size() == 2 && kept.get(0).equals(types(columns)) ? kept.get(1) : null;
  }

  private static String types(Schema columns) {
    return ParquetTypes.of(columns).toString();
  }

  /** The words for a type in the field that Inlay cannot write, or null. */
  private static @Nullable String unwritableType(Field field, int depth) {
    if (depth > 2 * dev.inlay.tuple.Type.MAX_DEPTH) {
      throw new IllegalArgumentException("The Arrow schema is nested too deeply.");
    }
    if (field.dictionary() != null) {
      // polars reads these only from dictionary pages, which Inlay writes only where they pay.
      return "a Categorical or Enum type";
    }
    if (field.typeType() == Type.FixedSizeList) {
      return "an Array of a fixed length";
    }
    if (field.typeType() == Type.Duration) {
      Duration duration = new Duration();
      field.type(duration);
      return duration.unit() == TimeUnit.SECOND ? "durations in whole seconds" : null;
    }
    for (int i = 0; i < field.childrenLength(); i++) {
      String unwritable = unwritableType(field.children(i), depth + 1);
      if (unwritable != null) {
        return unwritable;
      }
    }
    return null;
  }
}
