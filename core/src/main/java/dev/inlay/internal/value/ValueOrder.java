package dev.inlay.internal.value;

import dev.inlay.error.UsageException;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Index order, on values in rows and on the Java objects of a key. The bytes that {@code
 * KeyEncoder} writes and those of the shuffle sort alike.
 */
public final class ValueOrder {
  /** Compares two values of one type where they lie. Neither is null. */
  public interface InPlace {
    int compare(Values a, int atA, Values b, int atB);
  }

  private ValueOrder() {}

  /** The order of a type, which must not be nested. */
  public static InPlace of(Type type) {
    return switch (type.kind()) {
      case NULL -> (a, i, b, j) -> 0;
      case BOOLEAN, BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT -> ValueOrder::longs;
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, DURATION -> ValueOrder::longs;
      case ULONG -> (a, i, b, j) -> Long.compareUnsigned(a.getLong(i), b.getLong(j));
      case FLOAT, DOUBLE -> (a, i, b, j) -> doubles(a.getDouble(i), b.getDouble(j));
      case DECIMAL -> type.storage() == Storage.LONG ? ValueOrder::longs : ValueOrder::longDecimals;
      case STRING, ENUM, JSON, BYTES, UUID -> ValueOrder::bytes;
      case LIST, STRUCT, MAP ->
          throw new UsageException("Values of type " + type + " cannot be compared.");
    };
  }

  private static int longs(Values a, int i, Values b, int j) {
    return Long.compare(a.getLong(i), b.getLong(j));
  }

  private static int bytes(Values a, int i, Values b, int j) {
    int startA = a.bytesOffset(i);
    int startB = b.bytesOffset(j);
    return Arrays.compareUnsigned(
        a.bytesArray(i),
        startA,
        startA + a.bytesLength(i),
        b.bytesArray(j),
        startB,
        startB + b.bytesLength(j));
  }

  private static int longDecimals(Values a, int i, Values b, int j) {
    return twosComplement(
        a.bytesArray(i),
        a.bytesOffset(i),
        a.bytesLength(i),
        b.bytesArray(j),
        b.bytesOffset(j),
        b.bytesLength(j));
  }

  /** NaN is last. Adding zero turns -0.0 into 0.0. */
  public static int doubles(double a, double b) {
    return Double.compare(a + 0.0, b + 0.0);
  }

  /** Compares big-endian integers of any lengths, from a byte that is all sign in both. */
  public static int twosComplement(
      byte[] a, int startA, int lengthA, byte[] b, int startB, int lengthB) {
    int order = 0;
    int first = Math.max(lengthA, lengthB) + 1;
    for (int fromEnd = first; order == 0 && fromEnd > 0; fromEnd--) {
      byte x = signExtended(a, startA, lengthA, fromEnd);
      byte y = signExtended(b, startB, lengthB, fromEnd);
      order = fromEnd == first ? Byte.compare(x, y) : Byte.compareUnsigned(x, y);
    }
    return order;
  }

  private static byte signExtended(byte[] bytes, int start, int length, int fromEnd) {
    if (fromEnd <= length) {
      return bytes[start + length - fromEnd];
    }
    return (byte) (length > 0 && bytes[start] < 0 ? -1 : 0);
  }

  /**
   * The object that sorts as a row's value does: {@link Values#get} wraps 24:00 around to 00:00.
   */
  public static @Nullable Object keyValue(Values from, int at) {
    Object value = from.get(at);
    return LocalTime.MIDNIGHT.equals(value) && from.getLong(at) != 0 ? LocalTime.MAX : value;
  }

  public static boolean comparable(@Nullable Object a, @Nullable Object b) {
    return a == null
        || b == null
        || (a instanceof Number && b instanceof Number)
        || a.getClass() == b.getClass();
  }

  public static int compare(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return Boolean.compare(a != null, b != null);
    }
    if (a instanceof Number x && b instanceof Number y) {
      return numbers(x, y);
    }
    if (a instanceof String x && b instanceof String y) {
      return codePoints(x, y);
    }
    if (a instanceof byte[] x && b instanceof byte[] y) {
      return Arrays.compareUnsigned(x, y);
    }
    if (a instanceof UUID x && b instanceof UUID y) {
      // UUID.compareTo takes its halves as signed.
      return x.toString().compareTo(y.toString());
    }
    if (a instanceof Comparable<?> && comparable(a, b)) {
      @SuppressWarnings("unchecked")
      Comparable<Object> first = (Comparable<Object>) a;
      return first.compareTo(b);
    }
    throw new UsageException(
        "The %s %s cannot be compared with the %s %s."
            .formatted(a.getClass().getSimpleName(), a, b.getClass().getSimpleName(), b));
  }

  public static int hash(@Nullable Object value) {
    if (value instanceof Number number) {
      return Double.hashCode(number.doubleValue() + 0.0);
    }
    return value instanceof byte[] bytes
        ? Arrays.hashCode(bytes)
        : value == null ? 0 : value.hashCode();
  }

  private static int numbers(Number a, Number b) {
    if (isSmallInteger(a) && isSmallInteger(b)) {
      return Long.compare(a.longValue(), b.longValue());
    }
    if (isFloating(a) && isFloating(b)) {
      return doubles(a.doubleValue(), b.doubleValue());
    }
    if (isSpecial(a) || isSpecial(b)) {
      // Zero stands in for the finite one, which as a double might be infinite.
      return Double.compare(isSpecial(a) ? a.doubleValue() : 0, isSpecial(b) ? b.doubleValue() : 0);
    }
    return exact(a).compareTo(exact(b));
  }

  private static boolean isSmallInteger(Number n) {
    return n instanceof Long || n instanceof Integer || n instanceof Short || n instanceof Byte;
  }

  private static boolean isFloating(Number n) {
    return n instanceof Double || n instanceof Float;
  }

  private static boolean isSpecial(Number n) {
    return isFloating(n) && !Double.isFinite(n.doubleValue());
  }

  private static BigDecimal exact(Number n) {
    if (n instanceof BigDecimal decimal) {
      return decimal;
    }
    if (n instanceof BigInteger integer) {
      return new BigDecimal(integer);
    }
    return isFloating(n) ? new BigDecimal(n.doubleValue()) : BigDecimal.valueOf(n.longValue());
  }

  private static int codePoints(String a, String b) {
    int shared = Math.min(a.length(), b.length());
    for (int i = 0; i < shared; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }
}
