package dev.inlay.index;

import dev.inlay.error.UsageException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Index order on Java values. It agrees with the order of the bytes that rows are sorted by. */
final class ValueOrder {
  private ValueOrder() {}

  static boolean comparable(@Nullable Object a, @Nullable Object b) {
    return a == null
        || b == null
        || (a instanceof Number && b instanceof Number)
        || a.getClass() == b.getClass();
  }

  static int compare(@Nullable Object a, @Nullable Object b) {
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

  static int hash(@Nullable Object value) {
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
      return Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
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
