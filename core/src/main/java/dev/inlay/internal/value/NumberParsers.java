package dev.inlay.internal.value;

import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import java.math.BigInteger;

/** Parsers that never round a whole number or a decimal, and never overflow. */
final class NumberParsers {
  private NumberParsers() {}

  static ValueParser of(Type type, Spelling spelling) {
    NumberText number = new NumberText(spelling);
    return switch (type.storage()) {
      case DOUBLE -> real(number, type.kind() == Kind.FLOAT);
      case BYTES -> longDecimal(number, type);
      default -> type.kind() == Kind.ULONG ? unsignedLong(number) : exact(number, type);
    };
  }

  private static ValueParser exact(NumberText number, Type type) {
    int scale = type.scale();
    long least = LongRange.of(type).least();
    long most = LongRange.of(type).greatest();
    return (bytes, from, to, into, position) -> {
      if (!number.scan(bytes, from, to)) {
        return false;
      }
      long value = number.unscaled(scale);
      if (value == QuickValues.OTHER) {
        BigInteger exact = number.exactlyUnscaled(scale);
        if (exact == null || exact.bitLength() >= Long.SIZE) {
          return false;
        }
        value = exact.longValue();
      }
      into.setLong(position, value);
      return value >= least && value <= most;
    };
  }

  private static ValueParser unsignedLong(NumberText number) {
    return (bytes, from, to, into, position) -> {
      if (!number.scan(bytes, from, to)) {
        return false;
      }
      long value = number.unscaled(0);
      if (value < 0) {
        BigInteger exact = number.exactlyUnscaled(0);
        if (exact == null || exact.signum() < 0 || exact.bitLength() > Long.SIZE) {
          return false;
        }
        value = exact.longValue();
      }
      into.setLong(position, value);
      return true;
    };
  }

  private static ValueParser longDecimal(NumberText number, Type type) {
    BigInteger most = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);

    return (bytes, from, to, into, position) -> {
      if (!number.scan(bytes, from, to)) {
        return false;
      }
      long small = number.unscaled(type.scale());
      BigInteger exact =
          small == QuickValues.OTHER
              ? number.exactlyUnscaled(type.scale())
              : BigInteger.valueOf(small);
      if (exact == null || exact.abs().compareTo(most) > 0) {
        return false;
      }
      byte[] stored = exact.toByteArray();
      into.borrowBytes(position, stored, 0, stored.length);
      return true;
    };
  }

  private static ValueParser real(NumberText number, boolean single) {
    return (bytes, from, to, into, position) -> {
      if (!number.scan(bytes, from, to)) {
        return false;
      }
      double value = single ? number.toFloat() : number.toDouble();
      into.setDouble(position, value);
      // Too small a number rounds to zero as any other rounds to its neighbour.
      return value == 0 || !number.isLost(value);
    };
  }
}
