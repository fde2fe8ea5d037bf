package dev.inlay.sky.internal.rows;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.internal.text.PathText;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Reads a row's position in degrees, from columns of any numeric type. */
public final class Positions {
  private static final String COLUMNS = "inlay.sky.position-columns";

  private final Coordinate ra;
  private final Coordinate dec;

  /** Takes the columns of right ascension and declination. */
  public Positions(Schema schema, List<String> columns) {
    ra = new Coordinate(schema, columns.get(0));
    dec = new Coordinate(schema, columns.get(1));
  }

  public static boolean isNumeric(Type type) {
    return type.kind().isInteger()
        || type.kind() == Kind.DECIMAL
        || type.storage() == Storage.DOUBLE;
  }

  /** The columns that a catalog's properties name for its positions. */
  public static List<String> columnsOf(CatalogFiles catalog, Schema schema) throws DataException {
    List<String> columns = new ArrayList<>();
    for (String property : List.of(CatalogFiles.RA_PROPERTY, CatalogFiles.DEC_PROPERTY)) {
      int position = schema.find(catalog.properties().getOrDefault(property, ""));
      if (position < 0 || !isNumeric(schema.column(position).type())) {
        throw new DataException(
            "The property %s of %s does not name a column of numbers."
                .formatted(property, PathText.of(catalog.folder())));
      }
      columns.add(schema.column(position).name());
    }
    return columns;
  }

  public static void store(List<String> columns, Configuration conf) {
    ConfText.setList(conf, COLUMNS, columns);
  }

  public static Positions load(Schema schema, Configuration conf) {
    return new Positions(schema, ConfText.getList(conf, COLUMNS));
  }

  /** NaN for a null. */
  public double ra(Tuple row) {
    return ra.of(row);
  }

  /** NaN for a null. */
  public double dec(Tuple row) {
    return dec.of(row);
  }

  /** For a row whose position is on the sky. */
  public long index(Tuple row) {
    return Healpix.index(ra.of(row), dec.of(row));
  }

  /** As {@link #ra(Tuple)}, for a row of a batch. */
  public double ra(ColumnVector[] columns, int row) {
    return ra.of(columns, row);
  }

  /** As {@link #dec(Tuple)}, for a row of a batch. */
  public double dec(ColumnVector[] columns, int row) {
    return dec.of(columns, row);
  }

  /** Sets the indexes of some rows of a batch, at the same places in an array. */
  public void index(ColumnVector[] columns, int from, int to, long[] indexes) {
    for (int row = from; row < to; row++) {
      indexes[row] = Healpix.index(ra.of(columns, row), dec.of(columns, row));
    }
  }

  private static final class Coordinate {
    /** Up to here, whole numbers are exact as doubles. */
    private static final long EXACT = 1L << 53;

    private final int position;
    private final boolean floating;
    private final boolean scaledLong;
    private final double divisor;
    private final Tuple scratch;

    Coordinate(Schema schema, String name) {
      scratch = new Tuple(schema);
      position = schema.position(name);
      Type type = schema.column(position).type();
      floating = type.storage() == Storage.DOUBLE;
      scaledLong = type.storage() == Storage.LONG && type.kind() != Kind.ULONG;
      divisor = type.kind() == Kind.DECIMAL ? Math.pow(10, type.scale()) : 1;
    }

    double of(ColumnVector[] columns, int row) {
      ColumnVector column = columns[position];
      if (floating && !column.isNull(row)) {
        return Double.longBitsToDouble(column.values()[row]);
      }
      column.get(row, scratch, position);
      return of(scratch);
    }

    double of(Tuple row) {
      if (row.isNull(position)) {
        return Double.NaN;
      }
      if (floating) {
        return row.getDouble(position);
      }
      if (scaledLong && Math.abs(row.getLong(position)) <= EXACT) {
        return (double) row.getLong(position) / divisor;
      }
      return ((Number) requireNonNull(row.get(position))).doubleValue();
    }
  }
}
