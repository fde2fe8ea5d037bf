package dev.inlay.job.internal.stats;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.RowDecoder;
import dev.inlay.internal.codec.RowEncoder;
import dev.inlay.internal.value.ValueOrder;
import dev.inlay.internal.value.ValueText;
import dev.inlay.job.ColumnStats;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** Sums up the values of one column, in bounded memory. */
final class ColumnSummary {
  private static final int HISTOGRAM_STEPS = 12;

  private final Column column;
  private final ValueOrder.@Nullable InPlace order;
  private final boolean isOnAScale;
  private final BloomFilter hasher = new BlockSplitBloomFilter(0);
  private final LeastHashes distinct;
  private final LeastHashes sample;
  private final SplittableRandom random;

  /** The least value and the greatest. */
  private final Tuple ends;

  private long nulls;
  private long values;

  /** Keeps at most so many hashes, and a quarter as many values. */
  ColumnSummary(Column column, int hashes, long seed) {
    this.column = column;
    Type type = column.type();
    order = type.kind().isNested() || type.kind() == Kind.NULL ? null : ValueOrder.of(type);
    isOnAScale =
        type.storage() == Storage.DOUBLE
            || (type.storage() == Storage.LONG && type.kind() != Kind.BOOLEAN);
    distinct = new LeastHashes(hashes);
    sample = new LeastHashes(hashes / 4);
    random = new SplittableRandom(seed);
    ends = new Tuple(Schema.of(Column.of("min", type), Column.of("max", type)));
  }

  void add(Tuple row, int at) {
    if (row.isNull(at)) {
      nulls++;
      return;
    }
    values++;
    widenTo(row, at);
    distinct.add(hash(row, at), 0);
    if (isOnAScale) {
      double number = number(row, at);
      if (Double.isFinite(number)) {
        sample.add(random.nextLong(), number);
      }
    }
  }

  private void widenTo(Tuple row, int at) {
    if (order != null && (ends.isNull(0) || order.compare(row, at, ends, 0) < 0)) {
      ends.copyValue(0, row, at);
    }
    if (order != null && (ends.isNull(1) || order.compare(row, at, ends, 1) > 0)) {
      ends.copyValue(1, row, at);
    }
  }

  private long hash(Tuple row, int at) {
    return switch (column.type().storage()) {
      case LONG -> hasher.hash(row.getLong(at));
      // Adding zero turns -0.0 into 0.0.
      case DOUBLE -> hasher.hash(Double.doubleToLongBits(row.getDouble(at) + 0.0));
      case BYTES ->
          hasher.hash(
              Binary.fromConstantByteArray(
                  row.bytesArray(at), row.bytesOffset(at), row.bytesLength(at)));
      default -> hasher.hash(Binary.fromString(ValueText.of(row, at)));
    };
  }

  private double number(Tuple row, int at) {
    if (column.type().storage() == Storage.DOUBLE) {
      return row.getDouble(at);
    }
    long stored = row.getLong(at);
    return (double) stored + (stored < 0 && column.type().kind() == Kind.ULONG ? 0x1p64 : 0);
  }

  void write(DataOutput out) throws IOException {
    out.writeLong(nulls);
    out.writeLong(values);
    distinct.write(out);
    sample.write(out);
    ByteSink bytes = new ByteSink();
    new RowEncoder(ends.schema()).encode(ends, bytes);
    out.writeInt(bytes.size());
    out.write(bytes.array(), 0, bytes.size());
  }

  /** Adds what another has written. */
  void merge(DataInput in) throws IOException {
    nulls += in.readLong();
    values += in.readLong();
    distinct.merge(in);
    sample.merge(in);
    int length = in.readInt();
    byte[] bytes = new byte[length + ByteSink.SLACK];
    in.readFully(bytes, 0, length);
    Tuple others = new Tuple(ends.schema());
    new RowDecoder(ends.schema()).decode(new ByteSource().reset(bytes, 0), others);
    if (!others.isNull(0)) {
      widenTo(others, 0);
      widenTo(others, 1);
    }
  }

  ColumnStats result() {
    return new ColumnStats(
        column,
        nulls,
        ends.get(0),
        ends.get(1),
        Math.min(values, distinct.distinct()),
        histogram());
  }

  private List<Double> histogram() {
    double[] numbers = sample.numbers();
    if (numbers.length == 0) {
      return List.of();
    }
    Arrays.sort(numbers);
    // In halves, so that the difference of any two doubles is finite.
    double least = numbers[0] / 2;
    double span = numbers[numbers.length - 1] / 2 - least;
    double[] shares = new double[HISTOGRAM_STEPS];
    for (double number : numbers) {
      int step = span == 0 ? 0 : (int) ((number / 2 - least) / span * HISTOGRAM_STEPS);
      shares[Math.min(step, HISTOGRAM_STEPS - 1)]++;
    }
    return Arrays.stream(shares).map(count -> count / numbers.length).boxed().toList();
  }
}
