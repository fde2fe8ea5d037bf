package dev.inlay.internal.value;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.value.Conversions.Conversion;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Exact conversions between integers, decimals and floating-point numbers. */
final class NumberConversions {
  private NumberConversions() {}

  static Conversion between(Type source, Type target) {
    if (isScaledLong(source) && isScaledLong(target)) {
      int shift = target.scale() - source.scale();
      return rescale(power(Math.max(0, shift)), power(Math.max(0, -shift)), target);
    }
    boolean single = target.kind() == Kind.FLOAT;
    if (isFloating(source) && isFloating(target)) {
      return (from, at, to, position) -> {
        double value = from.getDouble(at);
        to.setDouble(position, value);
        return !single || (float) value == value || Double.isNaN(value);
      };
    }
    if (isScaledLong(source) && source.scale() == 0 && isFloating(target)) {
      return (from, at, to, position) -> {
        long value = from.getLong(at);
        double rounded = single ? (double) (float) value : (double) value;
        to.setDouble(position, rounded);
        return (long) rounded == value && value != Long.MAX_VALUE;
      };
    }
    return (from, at, to, position) -> {
      if (isFloating(source) && !Double.isFinite(from.getDouble(at))) {
        return false;
      }
      BigDecimal value = decimal(from, at);
      return Conversions.set(value, to, position)
          && (!isFloating(target)
              || (Double.isFinite(to.getDouble(position))
                  && decimal(to, position).compareTo(value) == 0));
    };
  }

  /** To the nearest double. */
  static Conversion rounding(Type source) {
    if (isScaledLong(source) && source.scale() == 0) {
      return (from, at, to, position) -> {
        to.setDouble(position, (double) from.getLong(at));
        return true;
      };
    }
    return isFloating(source)
        ? between(source, Type.DOUBLE)
        : (from, at, to, position) -> Conversions.set(from.get(at), to, position);
  }

  /**
   * Multiplies and divides a long, which has to come out whole and within the range of the target.
   */
  static Conversion rescale(long multiplier, long divisor, Type target) {
    LongRange range = LongRange.of(target);
    return (from, at, to, position) -> {
      long value = from.getLong(at);
      long product = value * multiplier;
      long result = divisor == 1 ? product : product / divisor;
      to.setLong(position, result);
      return Math.multiplyHigh(value, multiplier) == product >> 63
          && result * divisor == product
          && range.contains(result);
    };
  }

  /** A whole floating-point number is taken exactly, and any other as it prints. */
  private static BigDecimal decimal(Values values, int at) {
    Object value = requireNonNull(values.get(at));
    boolean whole =
        isFloating(values.column(at).type())
            && values.getDouble(at) == Math.rint(values.getDouble(at));
    return whole ? new BigDecimal(values.getDouble(at)) : new BigDecimal(value.toString());
  }

  private static boolean isFloating(Type type) {
    return type.storage() == Storage.DOUBLE;
  }

  private static boolean isScaledLong(Type type) {
    return type.storage() == Storage.LONG && type.kind() != Kind.ULONG;
  }

  private static long power(int digits) {
    return BigInteger.TEN.pow(digits).longValueExact();
  }
}
