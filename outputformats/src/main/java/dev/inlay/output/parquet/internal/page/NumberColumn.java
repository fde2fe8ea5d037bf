package dev.inlay.output.parquet.internal.page;

import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Wire;
import dev.inlay.internal.memory.Claims;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** A column of booleans, integers or floating-point numbers, each held as its bits in a long. */
final class NumberColumn extends LeafColumn {
  private static final int LONGEST_FLAT_PAGE = 1 << 16;

  private final Wire wire;
  private final PrimitiveTypeName physical;
  private final int width;
  private final boolean unsigned;
  private final NumberDictionary dictionary = new NumberDictionary();
  private long[] values = {};
  private int count;
  private @Nullable Boolean split;

  NumberColumn(Type type, ColumnDescriptor descriptor, PageWorkspace workspace, int dictionary) {
    super(descriptor, workspace, dictionary);
    wire = Wire.of(type);
    physical = descriptor.getPrimitiveType().getPrimitiveTypeName();
    boolean wide = physical == PrimitiveTypeName.INT64 || physical == PrimitiveTypeName.DOUBLE;
    width = wide ? Long.BYTES : Integer.BYTES;
    unsigned = type.kind() == Kind.UINT || type.kind() == Kind.ULONG;
  }

  @Override
  int valueCount() {
    return count;
  }

  private void reserve(int more) {
    if (count + more > values.length) {
      int length = Math.max(count + more, values.length * 3 / 2);
      if (length > LONGEST_FLAT_PAGE) {
        // The old array and the new, the levels or indexes, and the encoded page.
        Claims.claim(
            Claims.Use.PAGE,
            4L * Long.BYTES * length,
            () -> "A page of " + count + " elements of lists");
      }
      values = Arrays.copyOf(values, length);
    }
  }

  @Override
  void read(ByteSource in) {
    reserve(1);
    values[count++] =
        switch (wire) {
          case ZIGZAG -> in.nextZigzag();
          case BOOLEAN -> in.nextByte();
          case FLOAT -> in.nextIntLe();
          case DOUBLE -> in.nextLongLe();
          default -> {
            int length = (int) in.nextZigzag();
            yield Bytes.twosComplement(in.array(), in.skip(length), length);
          }
        };
  }

  @Override
  int addValues(ColumnVector column, int[] order, int from, int to) {
    reserve(to - from);
    int added = column.gather(order, from, to, values, count);
    if (wire == Wire.FLOAT) {
      narrow(values, count, count + added);
    }
    count += added;
    return added;
  }

  private static void narrow(long[] doubles, int from, int to) {
    for (int i = from; i < to; i++) {
      doubles[i] = Float.floatToRawIntBits((float) Double.longBitsToDouble(doubles[i]));
    }
  }

  @Override
  boolean index(int mostEntries, long[] indexes) {
    int most = Math.min(mostEntries, mostDictionaryBytes / Long.BYTES);
    return physical != PrimitiveTypeName.BOOLEAN && dictionary.index(values, count, most, indexes);
  }

  @Override
  Encoding writeValues(ByteSink out) throws IOException {
    if (physical == PrimitiveTypeName.BOOLEAN) {
      BitPacker.pack(values, 0, count, (count + 7) & ~7, 1, out);
      return Encoding.PLAIN;
    }
    boolean compact = workspace.encodings == Encodings.COMPACT;
    boolean real = wire == Wire.FLOAT || wire == Wire.DOUBLE;
    if (compact && real && streamsPay(out)) {
      writeStreams(out);
      return Encoding.BYTE_STREAM_SPLIT;
    }
    // A 32-bit column's first value is written signed, which a uint above 2^31 is not.
    if (compact && !real && !(unsigned && width == Integer.BYTES)) {
      int start = out.size();
      workspace.deltas.encode(values, count, width * Byte.SIZE, out);
      if (out.size() - start < 0.9 * count * width) {
        return Encoding.DELTA_BINARY_PACKED;
      }
      out.setSize(start);
    }
    writePlain(values, count, out);
    return Encoding.PLAIN;
  }

  /** Measurements compress better split, and short decimals worse. A chunk's first page decides. */
  private boolean streamsPay(ByteSink page) throws IOException {
    if (split == null) {
      int start = page.size();
      writePlain(values, count, page);
      int plain = workspace.compressPage();
      page.setSize(start);
      writeStreams(page);
      split = workspace.compressPage() < plain;
      page.setSize(start);
    }
    return split;
  }

  /** The first byte of every value, then the second, and so on. */
  private void writeStreams(ByteSink out) {
    byte[] bytes = out.reserve(count * width);
    int at = out.size();
    for (int shift = 0; shift < width * Byte.SIZE; shift += Byte.SIZE) {
      for (int i = 0; i < count; i++) {
        bytes[at++] = (byte) (values[i] >>> shift);
      }
    }
    out.setSize(at);
  }

  private void writePlain(long[] numbers, int length, ByteSink out) {
    byte[] bytes = out.reserve(length * width);
    int at = out.size();
    // Eight bytes each time: the next value overwrites the half that a narrow one does not need.
    for (int i = 0; i < length; i++, at += width) {
      Bytes.putLongLe(bytes, at, numbers[i]);
    }
    out.setSize(at);
  }

  @Override
  boolean bound(Statistics<?> statistics, long @Nullable [] indexes) {
    // Flipping these bits of a negative value, or the top bit of any, gives a signed long's order.
    long ifNegative = wire == Wire.DOUBLE ? Long.MAX_VALUE : wire == Wire.FLOAT ? 0x7FFF_FFFFL : 0;
    long always = unsigned ? Long.MIN_VALUE : 0;
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      long ordered = values[i] ^ (values[i] >> 63 & ifNegative) ^ always;
      least = Math.min(least, ordered);
      greatest = Math.max(greatest, ordered);
    }
    if (workspace.boundsSkipNan
        && (isNan(least ^ (least >> 63 & ifNegative))
            || isNan(greatest ^ (greatest >> 63 & ifNegative)))) {
      Arrays.stream(values, 0, count)
          .filter(bits -> !isNan(bits))
          .forEach(bits -> update(statistics, bits));
      return false;
    }
    return update(statistics, least ^ (least >> 63 & ifNegative) ^ always)
        && update(statistics, greatest ^ (greatest >> 63 & ifNegative) ^ always);
  }

  private boolean isNan(long bits) {
    return wire == Wire.FLOAT
        ? Float.isNaN(Float.intBitsToFloat((int) bits))
        : (wire == Wire.DOUBLE && Double.isNaN(Double.longBitsToDouble(bits)));
  }

  /**
   * Engines disagree on where NaN sorts, so a chunk that holds one gets no bounds, unless a layout
   * asks for them.
   */
  private boolean update(Statistics<?> statistics, long bits) {
    switch (physical) {
      case BOOLEAN -> statistics.updateStats(bits != 0);
      case INT32 -> statistics.updateStats((int) bits);
      case FLOAT -> {
        float value = Float.intBitsToFloat((int) bits);
        statistics.updateStats(value == 0 ? -0f : value);
        statistics.updateStats(value + 0f);
        return !Float.isNaN(value);
      }
      case DOUBLE -> {
        double value = Double.longBitsToDouble(bits);
        statistics.updateStats(value == 0 ? -0.0 : value);
        statistics.updateStats(value + 0.0);
        return !Double.isNaN(value);
      }
      default -> statistics.updateStats(bits);
    }
    return true;
  }

  @Override
  int dictionarySize() {
    return dictionary.size();
  }

  @Override
  public long dictionaryBytes() {
    return (long) dictionary.size() * width;
  }

  @Override
  void writeDictionary(ByteSink out) {
    writePlain(dictionary.entries(), dictionary.size(), out);
  }

  @Override
  void addValuesTo(BloomFilterBuilder filter) {
    for (int i = 0; i < count; i++) {
      if (width == Long.BYTES) {
        filter.add(values[i]);
      } else {
        filter.add((int) values[i]);
      }
    }
  }

  @Override
  void clearValues() {
    count = 0;
  }

  @Override
  public long spareBytes() {
    return (long) Long.BYTES * values.length;
  }

  @Override
  public void dropBuffers() {
    values = new long[0];
  }

  @Override
  void startChunk() {
    split = null;
    dictionary.clear();
  }

  @Override
  int plainBytes() {
    if (descriptor.getPath().length == 1) {
      return width - Integer.BYTES;
    }
    return wire == Wire.FLOAT || wire == Wire.DOUBLE || wire == Wire.BOOLEAN ? 0 : width;
  }
}
