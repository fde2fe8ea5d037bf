package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Values;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.jspecify.annotations.Nullable;

/** Hands out the entries of one column, each with its levels, from a small decoded batch. */
final class ColumnCursor implements Assembler {
  /** Small enough that the batches of a few dozen columns stay in the processor's cache. */
  private static final int LARGEST_BATCH = 1024;

  /** Of all columns together, so that a wide table's batches are shorter. */
  private static final int BATCH_VALUES = 1 << 17;

  private static final int SMALLEST_BATCH = 16;

  /** The objects of a cursor, its decoders and its part of the file's schema. */
  private static final int OBJECT_BYTES = 1200;

  private final Node node;
  private final LeafType leaf;
  private final ChunkDecoder decoder;
  private final RowFault fault;
  private final Storage storage;
  private final boolean mayFail;
  private final int present;
  private final long[] values;
  private final long[] definitions;
  private final long[] repetitions;
  private byte[] array = Decoder.NO_BYTES;
  private boolean hasNulls;
  private int size;
  private int next;
  private int nextValue;
  private int valueCount;
  private long entriesRead;
  private boolean surveyed;
  private boolean hasMisfit;
  private int lengthBound;
  private @Nullable OffsetIndex pageIndex;
  private long endOfPages;

  ColumnCursor(Shape.Scalar shape, ParquetFile file, RowFault fault, int columns) {
    this.fault = fault;
    node = shape.node();
    leaf = shape.leaf();
    decoder = new ChunkDecoder(node, leaf, file);
    storage = leaf.type().storage();
    mayFail = leaf.mayFail();
    present = node.definition();
    int batch = Math.max(SMALLEST_BATCH, Math.min(LARGEST_BATCH, BATCH_VALUES / columns));
    file.hold(OBJECT_BYTES + 2L * Long.BYTES * batch, () -> Footprint.table(columns));
    values = new long[batch];
    definitions = new long[present > 0 ? batch : 0];
    repetitions = new long[node.repetition() > 0 ? batch : 0];
  }

  /** The position of this column's chunk in a row group. */
  int chunkNumber() {
    return node.firstLeaf();
  }

  /** Starts a row group. With an index of its pages, {@link #skipRows} need not read them all. */
  void open(ColumnMetaData chunk, @Nullable OffsetIndex index, int readAhead) throws DataException {
    decoder.open(chunk, readAhead);
    pageIndex = index == null || index.page_locations.isEmpty() ? null : index;
    // After a jump the entries cannot be counted, so the last page marks the end.
    endOfPages =
        pageIndex == null
            ? Long.MAX_VALUE
            : pageIndex.page_locations.get(pageIndex.page_locations.size() - 1).offset + 1;
    size = 0;
    next = 0;
    entriesRead = 0;
  }

  @Override
  public void read(Values to, int at) throws IOException {
    if (next == size) {
      requireBatch();
    }
    int entry = next++;
    if (hasNulls && definitions[entry] != present) {
      to.setNull(at);
      return;
    }
    long value = values[nextValue++];
    if (value == LeafType.MISFIT && mayFail) {
      fault.note(node, leaf.misfit());
    } else if (storage == Storage.LONG) {
      to.setLong(at, value);
    } else if (storage == Storage.DOUBLE) {
      to.setDouble(at, Double.longBitsToDouble(value));
    } else if (storage == Storage.NONE) {
      to.setNull(at);
    } else if (repetitions.length == 0) {
      to.borrowBytes(at, array, Slices.offset(value), Slices.length(value));
    } else {
      // A list may go on in the next page, which takes this one's place.
      to.setBytes(at, array, Slices.offset(value), Slices.length(value));
    }
  }

  /** For a top-level column: how many entries are decoded, if none of them is at fault. */
  int goodEntriesAhead() throws IOException {
    if (next == size) {
      requireBatch();
    }
    if (!surveyed) {
      surveyed = true;
      hasMisfit = false;
      lengthBound = 0;
      for (int i = 0, end = mayFail || storage == Storage.BYTES ? valueCount : 0; i < end; i++) {
        hasMisfit |= values[i] == LeafType.MISFIT;
        lengthBound |= Slices.length(values[i]);
      }
    }
    return hasMisfit ? 0 : size - next;
  }

  /** None of those entries has more bytes. */
  int lengthBound() {
    return storage == Storage.BYTES ? lengthBound : 0;
  }

  /** Gives a batch so many of those entries, without moving past them. */
  void peek(ColumnVector to, int at, int rows) throws DataException {
    int count = storage == Storage.NONE ? 0 : valuesIn(next, next + rows);
    System.arraycopy(values, nextValue, to.values(), at, count);
    if (storage == Storage.BYTES) {
      Slices.move(to.values(), at, at + count, array, to.bytes());
    }
    if (count < rows) {
      byte[] nulls = to.nullsToSet();
      for (int i = 0; i < rows; i++) {
        nulls[at + i] = (byte) (count == 0 ? 1 : present - definitions[next + i]);
      }
      to.spread(at, at + rows, count);
    }
  }

  void skip(int rows) {
    nextValue += valuesIn(next, next + rows);
    next += rows;
  }

  private int valuesIn(int from, int to) {
    int count = to - from;
    for (int i = from; hasNulls && i < to; i++) {
      count -= definitions[i] == present ? 0 : 1;
    }
    return count;
  }

  /** The next entry's definition level. */
  int definition() throws IOException {
    if (next == size) {
      requireBatch();
    }
    return hasNulls ? (int) definitions[next] : present;
  }

  /** The next entry's repetition level; 0 after the last. */
  int repetition() throws IOException {
    return repetitions.length == 0 || (next == size && !nextBatch()) ? 0 : (int) repetitions[next];
  }

  void skipEntry() throws IOException {
    if (definition() == present) {
      nextValue++;
    }
    next++;
  }

  /** Moves from the start of one row of the group to the start of a later one. */
  void skipRows(long from, long to) throws IOException {
    long row = from;
    if (pageIndex != null) {
      List<PageLocation> pages = pageIndex.page_locations;
      int page = 0;
      while (page + 1 < pages.size() && pages.get(page + 1).first_row_index <= to) {
        page++;
      }
      if (decoder.jumpTo(page, pageIndex)) {
        row = pages.get(page).first_row_index;
        next = size;
      }
    }
    for (; row < to; row++) {
      do {
        skipEntry();
      } while (repetition() > 0);
    }
  }

  /** Refuses a chunk that has entries left after the row group's last row. */
  void requireEnd() throws IOException {
    if (next < size || decoder.available(endOfPages) > 0) {
      throw ParquetFile.damaged("the column \"" + node.path() + "\" has more values than rows");
    }
  }

  private void requireBatch() throws IOException {
    if (!nextBatch()) {
      throw ParquetFile.damaged("the column \"" + node.path() + "\" has fewer values than rows");
    }
  }

  private boolean nextBatch() throws IOException {
    next = 0;
    nextValue = 0;
    surveyed = false;
    // After a page's end, a short batch brings this column back in step with the others.
    int inStep = (int) (values.length - entriesRead % values.length);
    size = Math.min(inStep, decoder.available(endOfPages));
    entriesRead += size;
    if (size == 0) {
      return false;
    }
    if (repetitions.length > 0) {
      decoder.readRepetitions(repetitions, size);
    }
    hasNulls = decoder.readDefinitions(definitions, size);
    valueCount = valuesIn(0, size);
    array = decoder.readValues(values, valueCount);
    return true;
  }
}
