package dev.inlay.dataset.internal.rows;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** The running state of one {@link Fold} for one group. */
abstract class Accumulator {
  abstract void add(Tuple row);

  /** The buffers that grow with the values. They are kept for the next group. */
  long bufferBytes() {
    return 0;
  }

  /** Sets the result, and starts afresh. */
  abstract void finish(Tuple result, int position) throws DataException;

  static Supplier<Accumulator> factory(Fold fold, Schema input) {
    int at = fold.column();
    if (at < 0) {
      return () -> new Count(at, false);
    }
    Column column = input.column(at);
    Type type = column.type();
    return switch (fold.operation()) {
      case COUNT -> () -> new Count(at, false);
      case MERGED_COUNT -> () -> new Count(at, true);
      case SUM ->
          type.storage() == Storage.DOUBLE
              ? () -> new RealSum(fold, type)
              : () -> new ExactSum(at, type);
      case MEAN, REAL_SUM, MERGED_MEAN -> () -> new RealSum(fold, type);
      case MIN, MAX -> {
        KeyEncoder order = new KeyEncoder(input, List.of(column.name()));
        Schema holder = Schema.of(column);
        yield () -> new Extreme(fold, order, holder);
      }
    };
  }

  /** Whether every value is the signed long that stores it, but for a decimal's scale. */
  private static boolean isSignedLong(Type type) {
    return type.storage() == Storage.LONG && type.kind() != Kind.ULONG;
  }

  private static final class Count extends Accumulator {
    private final int at;
    private final boolean ofCounts;
    private long count;

    Count(int at, boolean ofCounts) {
      this.at = at;
      this.ofCounts = ofCounts;
    }

    @Override
    void add(Tuple row) {
      if (at < 0 || !row.isNull(at)) {
        count += ofCounts ? row.getLong(at) : 1;
      }
    }

    @Override
    void finish(Tuple result, int position) {
      result.setLong(position, count);
      count = 0;
    }
  }

  /** Adds in a long, and moves what would overflow it into a big number. */
  private static final class ExactSum extends Accumulator {
    private final int at;
    private final boolean signedLong;
    private boolean any;
    private long small;
    private BigInteger big = BigInteger.ZERO;

    ExactSum(int at, Type type) {
      this.at = at;
      signedLong = isSignedLong(type);
    }

    @Override
    void add(Tuple row) {
      if (row.isNull(at)) {
        return;
      }
      any = true;
      if (!signedLong) {
        Object value = requireNonNull(row.get(at));
        big =
            big.add(
                value instanceof BigDecimal decimal ? decimal.unscaledValue() : (BigInteger) value);
        return;
      }
      long value = row.getLong(at);
      long sum = small + value;
      if (((small ^ sum) & (value ^ sum)) < 0) {
        big = big.add(BigInteger.valueOf(small));
        sum = value;
      }
      small = sum;
    }

    @Override
    void finish(Tuple result, int position) throws DataException {
      Column column = result.column(position);
      if (!any) {
        result.setNull(position);
      } else if (big.signum() == 0 && column.type().storage() == Storage.LONG) {
        result.setLong(position, small);
      } else {
        setLarge(big.add(BigInteger.valueOf(small)), result, position);
      }
      any = false;
      small = 0;
      big = BigInteger.ZERO;
    }

    private static void setLarge(BigInteger sum, Tuple result, int position) throws DataException {
      Column column = result.column(position);
      try {
        if (column.type().storage() == Storage.LONG) {
          result.setLong(position, sum.longValueExact());
        } else {
          result.set(position, new BigDecimal(sum, column.type().scale()));
        }
      } catch (ArithmeticException | IllegalArgumentException e) {
        throw new DataException(
            "The sum \"%s\" is too large for a %s. Make its column a double or a wider decimal first."
                .formatted(column.name(), column.type()),
            e);
      }
    }
  }

  /** Keeps what each addition rounds away, so that a long column loses no more than a short one. */
  private static final class RealSum extends Accumulator {
    private final int at;
    private final Fold.Operation operation;
    private final boolean real;
    private final boolean signedLong;
    private final double divisor;
    private long count;
    private double sum;
    private double lost;

    RealSum(Fold fold, Type type) {
      at = fold.column();
      operation = fold.operation();
      real = type.storage() == Storage.DOUBLE;
      signedLong = isSignedLong(type);
      divisor = signedLong ? Math.pow(10, type.scale()) : 1;
    }

    @Override
    void add(Tuple row) {
      if (row.isNull(at)) {
        return;
      }
      double value =
          real
              ? row.getDouble(at)
              : signedLong
                  ? (double) row.getLong(at)
                  : ((Number) requireNonNull(row.get(at))).doubleValue();
      double next = sum + value;
      lost += Math.abs(sum) >= Math.abs(value) ? (sum - next) + value : (value - next) + sum;
      sum = next;
      count += operation == Fold.Operation.MERGED_MEAN ? row.getLong(at + 1) : 1;
    }

    @Override
    void finish(Tuple result, int position) {
      double total = (Double.isFinite(sum) ? sum + lost : sum) / divisor;
      boolean mean = operation == Fold.Operation.MEAN || operation == Fold.Operation.MERGED_MEAN;
      if (count == 0) {
        result.setNull(position);
      } else {
        result.setDouble(position, mean ? total / (double) count : total);
      }
      count = 0;
      sum = 0;
      lost = 0;
    }
  }

  private static final class Extreme extends Accumulator {
    private final int at;
    private final boolean greatest;
    private final KeyEncoder order;
    private final Tuple best;
    private ByteSink bestKey = new ByteSink(0);
    private ByteSink key = new ByteSink(0);

    Extreme(Fold fold, KeyEncoder order, Schema holder) {
      at = fold.column();
      greatest = fold.operation() == Fold.Operation.MAX;
      this.order = order;
      best = new Tuple(holder);
    }

    @Override
    void add(Tuple row) {
      if (row.isNull(at)) {
        return;
      }
      key.clear();
      order.encode(row, key);
      int sign =
          Arrays.compareUnsigned(key.array(), 0, key.size(), bestKey.array(), 0, bestKey.size());
      if (best.isNull(0) || (greatest ? sign > 0 : sign < 0)) {
        best.copyValue(0, row, at);
        ByteSink free = bestKey;
        bestKey = key;
        key = free;
      }
    }

    @Override
    long bufferBytes() {
      return (long) key.array().length + bestKey.array().length;
    }

    @Override
    void finish(Tuple result, int position) {
      result.copyValue(position, best, 0);
      best.clear();
    }
  }
}
