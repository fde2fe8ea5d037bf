package dev.inlay.internal.codec;

import dev.inlay.error.DataException;
import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.List;

/** Writes tuples as {@link KeyedRecord}s. Thread-safe. */
public final class RecordPacker {
  private final KeyEncoder keys;
  private final RowEncoder rows;

  public RecordPacker(Schema schema, List<String> index) {
    keys = new KeyEncoder(schema, index);
    rows = new RowEncoder(schema);
  }

  /** Appends a row's record. */
  public void pack(Tuple row, ByteSink out) throws DataException {
    int record = out.size();
    int keyStart = record + KeyedRecord.SHORT_HEADER;
    out.putIntLe(0);
    keys.encode(row, out);
    int rowStart = out.size();
    rows.encode(row, out);
    int keyLength = rowStart - keyStart;
    int rowLength = out.size() - rowStart;
    if (Math.max(keyLength, rowLength) <= KeyedRecord.LONGEST_SHORT) {
      Bytes.putIntLe(out.array(), record, rowLength << 16 | keyLength);
    } else {
      lengthenHeader(record, keyLength, rowLength, out);
    }
  }

  private static void lengthenHeader(int record, int keyLength, int rowLength, ByteSink out) {
    // The buffer grows by half, and exists twice while it does.
    Footprint.claimRow(Claims.Use.ROWS, (long) keyLength + rowLength, 2);
    out.putLongLe(0);
    byte[] bytes = out.array();
    System.arraycopy(
        bytes,
        record + KeyedRecord.SHORT_HEADER,
        bytes,
        record + KeyedRecord.LONG_HEADER,
        keyLength + rowLength);
    Bytes.putIntLe(bytes, record, KeyedRecord.LONG_MARK);
    Bytes.putIntLe(bytes, record + 4, keyLength);
    Bytes.putIntLe(bytes, record + 8, rowLength);
  }
}
