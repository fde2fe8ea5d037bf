package dev.inlay.input.ecsv.internal;

import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.input.internal.reader.ForwardingReader;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.RowReader;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.io.IOException;
import java.util.List;

/** Makes values null where a column beside them, which astropy's data_mask writes, is true. */
final class MaskingReader extends ForwardingReader {
  private static final byte[] EMPTY = {};

  private final List<TextColumn> columns;
  private final Tuple stored;
  private final int[] maskPositions;

  /**
   * Wraps a reader of these columns: first the wanted ones, then their masks.
   *
   * @param maskPositions for each wanted column, where its mask is; or -1
   */
  MaskingReader(RowReader source, List<TextColumn> columns, int[] maskPositions) {
    super(source);
    this.columns = columns;
    this.maskPositions = maskPositions;
    stored = new Tuple(Schema.of(columns.stream().map(TextColumn::column).toList()));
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
            columns.get(i).field() + 1,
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
