package dev.inlay.internal.value;

import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Type;
import java.math.BigInteger;

/** Parsers that never round a whole number or a decimal, and never overflow. */
final class NumberParsers {
  private NumberParsers() {}

  static ValueParser of(Type type, Spelling spelling) {
    NumberText number = new NumberText(spelling.decimalMark());
    return switch (type.kind()) {
      case BYTE -> exact(number, 0, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case SHORT -> exact(number, 0, Short.MIN_VALUE, Short.MAX_VALUE);
      case INT -> exact(number, 0, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case LONG -> exact(number, 0, Long.MIN_VALUE, Long.MAX_VALUE);
      case UBYTE -> exact(number, 0, 0, 0xFF);
      case USHORT -> exact(number, 0, 0, 0xFFFF);
      case UINT -> exact(number, 0, 0, 0xFFFF_FFFFL);
      case ULONG -> unsignedLong(number);
      case DECIMAL -> decimal(number, type);
      default -> real(number, type.kind() == Kind.FLOAT);
    };
  }

  private static ValueParser exact(NumberText number, int scale, long least, long most) {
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

  private static ValueParser decimal(NumberText number, Type type) {
    BigInteger most = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
    if (type.storage() == Storage.LONG) {
      return exact(number, type.scale(), -most.longValue(), most.longValue());
    }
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
