package dev.inlay.output.parquet.internal.page;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Varints;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.internal.column.columnindex.BinaryTruncator;
import org.apache.parquet.io.api.Binary;

/** A column of text, bytes, UUIDs or long decimals. */
final class BinaryColumn extends LeafColumn {
  private final Kind kind;

  /** The bytes of every value; 0 if that varies. */
  private final int fixedLength;

  private BinaryValues values = new BinaryValues();
  private final BinaryDictionary dictionary = new BinaryDictionary();

  BinaryColumn(Type type, ColumnDescriptor descriptor, PageWorkspace workspace, int dictionary) {
    super(descriptor, workspace, dictionary);
    kind = type.kind();
    fixedLength = descriptor.getPrimitiveType().getTypeLength();
  }

  @Override
  int valueCount() {
    return values.count();
  }

  @Override
  void read(ByteSource in) {
    int length = kind == Kind.UUID ? fixedLength : (int) in.nextZigzag();
    int from = in.skip(length);
    if (kind != Kind.DECIMAL) {
      values.add(in.array(), from, length);
      return;
    }
    int sign = length > 0 && in.array()[from] < 0 ? -1 : 0;
    for (int i = length - fixedLength; i < length; i++) {
      values.bytes.put(i < 0 ? sign : in.array()[from + i]);
    }
    values.endValue();
  }

  @Override
  void readAll(byte[] rows, int[] cursors, int count, boolean inUnion) {
    if (fixedLength > 0) {
      super.readAll(rows, cursors, count, inUnion);
      return;
    }
    int tagBytes = inUnion ? 1 : 0;
    for (int i = 0; i < count; i++) {
      int at = cursors[i] + tagBytes;
      if (inUnion && rows[at - 1] == 0) {
        addNull(0);
      } else {
        int length = rows[at++] >> 1;
        if (length < 0) {
          long word = Bytes.longLe(rows, at - 1);
          length = (int) (Varints.value(word) >>> 1);
          at += Varints.length(word) - 1;
        }
        values.add(rows, at, length);
        at += length;
      }
      cursors[i] = at;
    }
  }

  @Override
  boolean index(int mostEntries, long[] indexes) {
    int most = Math.min(mostEntries, mostDictionaryBytes / Long.BYTES);
    return dictionary.index(values, most, mostDictionaryBytes, indexes);
  }

  @Override
  Encoding writeValues(ByteSink out) {
    values.writePlain(fixedLength > 0, out);
    return Encoding.PLAIN;
  }

  @Override
  boolean bound(Statistics<?> statistics) {
    // A decimal is signed; the rest compare as unsigned bytes.
    long flip = kind == Kind.DECIMAL ? 0 : Long.MIN_VALUE;
    int least = 0;
    int greatest = 0;
    long leastHead = Long.reverseBytes(values.head(0)) ^ flip;
    long greatestHead = leastHead;
    for (int i = 1; i < values.count(); i++) {
      long head = Long.reverseBytes(values.head(i)) ^ flip;
      if (head <= leastHead && (head < leastHead || compareTails(i, least) < 0)) {
        least = i;
        leastHead = head;
      }
      if (head >= greatestHead && (head > greatestHead || compareTails(i, greatest) > 0)) {
        greatest = i;
        greatestHead = head;
      }
    }
    Binary upper = shortened(greatest);
    statistics.updateStats(shortened(least));
    statistics.updateStats(upper);
    // No short value is above one that starts with many greatest bytes.
    return BinaryTruncator.getTruncator(descriptor.getPrimitiveType())
            .truncateMax(upper, STATISTIC_BYTES)
            .length()
        <= STATISTIC_BYTES;
  }

  /** Compares two values whose first eight bytes agree. */
  private int compareTails(int a, int b) {
    return Math.min(values.length(a), values.length(b)) <= Long.BYTES
        ? values.length(a) - values.length(b)
        : values.compare(a, values, b);
  }

  /** Enough of a value for the file writer to cut it to a bound, and no partial character. */
  private Binary shortened(int index) {
    byte[] bytes = values.bytes.array();
    int start = values.start(index);
    int length = Math.min(values.length(index), 2 * STATISTIC_BYTES);
    while (kind.isText() && length < values.length(index) && bytes[start + length] < -64) {
      length++;
    }
    return Binary.fromConstantByteArray(Arrays.copyOfRange(bytes, start, start + length));
  }

  @Override
  int dictionarySize() {
    return dictionary.entries.count();
  }

  @Override
  public long dictionaryBytes() {
    return dictionary.entries.bytes.size() + (long) Integer.BYTES * dictionarySize();
  }

  @Override
  void writeDictionary(ByteSink out) {
    dictionary.entries.writePlain(fixedLength > 0, out);
  }

  @Override
  void addValuesTo(BloomFilterBuilder filter) {
    for (int i = 0; i < values.count(); i++) {
      filter.add(values.bytes.array(), values.start(i), values.length(i));
    }
  }

  @Override
  void clearValues() {
    values.truncate(0);
  }

  @Override
  public long spareBytes() {
    return values.capacity();
  }

  @Override
  public void dropBuffers() {
    values = new BinaryValues();
  }

  @Override
  void startChunk() {
    dictionary.clear();
  }

  @Override
  int plainBytes() {
    return Integer.BYTES + fixedLength;
  }
}
