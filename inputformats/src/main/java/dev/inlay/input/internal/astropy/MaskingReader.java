package dev.inlay.input.internal.astropy;

import dev.inlay.input.internal.reader.ForwardingReader;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.RowReader;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes values null where a column beside them, which astropy's data_mask writes, is true. */
public final class MaskingReader extends ForwardingReader {
  private static final byte[] EMPTY = {};

  private final Schema all;
  private final Tuple stored;
  private final int[] maskPositions;

  /** Opens a reader of a file's own columns. */
  public interface Opener {
    RowReader open(Schema columns) throws IOException;
  }

  private MaskingReader(RowReader source, Schema all, Schema stored, int[] maskPositions) {
    super(source);
    this.all = all;
    this.stored = new Tuple(stored);
    this.maskPositions = maskPositions;
  }

  /** Reads the wanted ones of all a file's columns, given the name of each column's mask. */
  public static RowReader open(Schema wanted, Schema all, Map<String, String> masks, Opener opener)
      throws IOException {
    List<Column> stored = new ArrayList<>(wanted.columns());
    List<String> names = new ArrayList<>(wanted.names());
    int[] maskPositions = new int[wanted.size()];
    for (int i = 0; i < maskPositions.length; i++) {
      String mask = masks.get(names.get(i));
      if (mask != null && !names.contains(mask)) {
        names.add(mask);
        stored.add(all.column(mask));
      }
      maskPositions[i] = mask == null ? -1 : names.indexOf(mask);
    }
    if (IntStream.of(maskPositions).allMatch(position -> position < 0)) {
      return opener.open(wanted);
    }
    return new MaskingReader(opener.open(Schema.of(stored)), all, Schema.of(stored), maskPositions);
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    if (!source.next(stored)) {
      return false;
    }
    for (int i = 0; i < maskPositions.length; i++) {
      row.copyValue(i, stored, i);
      if (maskPositions[i] >= 0 && !apply(stored, maskPositions[i], row, i)) {
        throw new BadRecordException(
            all.position(row.column(i).name()) + 1,
            "Column \"" + row.column(i).name() + "\" has another shape than its mask.");
      }
    }
    return true;
  }

  private static boolean apply(Values masks, int maskAt, Values data, int at) {
    Type type = data.column(at).type();
    if (masks.isNull(maskAt)) {
      return true;
    }
    if (type.kind() != Kind.LIST) {
      if (masks.getBoolean(maskAt)) {
        data.setNull(at);
      } else if (data.isNull(at) && type.kind() == Kind.STRING) {
        // This is how ECSV tells the empty string from a missing one.
        data.borrowBytes(at, EMPTY, 0, 0);
      }
      return true;
    }
    if (data.isNull(at)) {
      return true;
    }
    ValueList innerMasks = masks.getList(maskAt);
    ValueList values = data.getList(at);
    boolean fits = innerMasks.size() == values.size();
    for (int i = 0; fits && i < values.size(); i++) {
      fits = apply(innerMasks, i, values, i);
    }
    return fits;
  }
}
