package dev.inlay.output.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.internal.table.PartitionFolders;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.io.api.Binary;

/** The part of a row's key that says which partition folder it belongs in. It serves one thread. */
public final class FolderKeys {
  private final List<String> columns;
  private final KeyEncoder encoder;
  private final boolean blanksAreNull;
  private final ByteSink key = new ByteSink();
  private final ByteSink current = new ByteSink();
  private final BloomFilter hasher = new BlockSplitBloomFilter(0);
  private final Set<Long> seen = new HashSet<>();
  private long blanks;

  public FolderKeys(ParquetSettings settings) {
    columns = settings.partitionBy();
    encoder = new KeyEncoder(settings.schema(), columns);
    blanksAreNull = settings.steering().hasHiveFolders();
  }

  /**
   * Call this before a batch's rows from {@code first} on get their keys. It refuses too many
   * folders.
   */
  public void admit(Batch batch, int first) throws DataException {
    if (columns.isEmpty()) {
      return;
    }
    ColumnVector[] vectors = batch.columns(columns);
    for (int row = first; row < batch.size(); row++) {
      for (ColumnVector column : vectors) {
        if (blanksAreNull
            && column.isSliced()
            && !column.isNull(row)
            && Slices.length(column.values()[row]) == 0
            && column.column().type().kind().isText()) {
          column.setNull(row);
          blanks++;
        }
      }
      key.clear();
      KeyedRows.encodeKey(encoder, vectors, row, key);
      if (seen.add(hasher.hash(Binary.fromConstantByteArray(key.array(), 0, key.size())))
          && seen.size() > PartitionFolders.MOST_FOLDERS) {
        throw PartitionFolders.tooMany();
      }
    }
  }

  /** A hash for each folder that has been admitted. */
  public Set<Long> seen() {
    return seen;
  }

  /** How many empty strings have become null. */
  public long blanks() {
    return blanks;
  }

  /** Makes the folder of the row at a place the current one, and says whether that is a change. */
  boolean moveTo(KeyedRows rows, int place) {
    if (columns.isEmpty() || (current.size() > 0 && isInCurrent(rows, place))) {
      return false;
    }
    current.clear();
    KeyedRows.encodeKey(encoder, rows.batch().columns(columns), rows.order()[place], current);
    return true;
  }

  /**
   * The first place after {@code from} whose row is in another folder, where each folder's rows are
   * together.
   */
  int endOfCurrent(KeyedRows rows, int from, int count) {
    int low = columns.isEmpty() ? count : from + 1;
    for (int high = count; low < high; ) {
      int middle = (low + high) >>> 1;
      if (isInCurrent(rows, middle)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private boolean isInCurrent(KeyedRows rows, int place) {
    int start = rows.keyStart(rows.order()[place]);
    int end = Math.min(start + current.size(), rows.keyEnd(rows.order()[place]));
    return Arrays.equals(rows.keys(), start, end, current.array(), 0, current.size());
  }

  /** Brings each folder's rows together, and keeps their order. */
  void gather(KeyedRows rows) {
    if (columns.isEmpty()) {
      return;
    }
    ColumnVector[] vectors = rows.batch().columns(columns);
    Map<ByteBuffer, IntStream.Builder> byFolder = new LinkedHashMap<>();
    // The open file's folder comes first, so that the file goes on.
    byFolder.put(ByteBuffer.wrap(current.toArray()), IntStream.builder());
    for (int row = 0; row < rows.count(); row++) {
      key.clear();
      KeyedRows.encodeKey(encoder, vectors, row, key);
      byFolder
          .computeIfAbsent(ByteBuffer.wrap(key.toArray()), folder -> IntStream.builder())
          .add(row);
    }
    int[] order = byFolder.values().stream().flatMapToInt(IntStream.Builder::build).toArray();
    System.arraycopy(order, 0, rows.order(), 0, order.length);
  }
}
