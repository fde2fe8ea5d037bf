package dev.inlay.internal.value;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.value.Conversions.Conversion;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The policies for the type in which values of two types meet. They differ most on {@code long}
 * with {@code double}, where neither holds every value of the other.
 */
public enum CommonType {
  /** For uniting files and datasets: it holds every value, so long and double have none. */
  LOSSLESS,

  /**
   * For the keys of a join: long and double meet as double, and a value that would change does not
   * convert. Text with one 2.5 among its whole numbers is read as double, and should still join.
   */
  IF_EXACT,

  /**
   * For expressions, as in SQL: numbers meet as long, decimal or double, and are rounded to a
   * double. A date beside an instant is its midnight in UTC.
   */
  ROUNDED;

  private static final int DIGITS_OF_ANY_INTEGER = 20;

  /** The type in which values of these two meet, if there is one. */
  public Optional<Type> of(Type a, Type b) {
    return Optional.ofNullable(oneWay(a, b)).or(() -> Optional.ofNullable(oneWay(b, a)));
  }

  /** Converts values that are not null to a type that {@link #of} gave for theirs. */
  public Conversion conversion(Type source, Type common) {
    if (this == ROUNDED && common.kind() == Kind.DOUBLE) {
      return NumberConversions.rounding(source);
    }
    boolean midnight = source.kind() == Kind.DATE && common.kind() == Kind.TIMESTAMPTZ;
    return requireNonNull(
        Conversions.between(source, midnight ? Type.timestamp(common.resolution()) : common));
  }

  private @Nullable Type oneWay(Type a, Type b) {
    Type lossless = Widening.of(a, b);
    return switch (this) {
      case LOSSLESS -> lossless;
      case IF_EXACT ->
          lossless == null && a.kind().isInteger() && b.storage() == Storage.DOUBLE
              ? Type.DOUBLE
              : lossless;
      case ROUNDED -> rounded(a, b, lossless);
    };
  }

  private static @Nullable Type rounded(Type a, Type b, @Nullable Type lossless) {
    Kind first = a.kind();
    Kind second = b.kind();
    if (first.isNumber() && (second.isNumber() || second == Kind.NULL)) {
      return number(a, second == Kind.NULL ? a : b);
    }
    if (first.isText() && second.isText()) {
      return Type.STRING;
    }
    if ((first == Kind.TIMESTAMP || first == Kind.TIMESTAMPTZ) && second == Kind.DATE) {
      return a;
    }
    return a.equals(b) || second == Kind.NULL || (first == second && !first.isNested())
        ? lossless
        : null;
  }

  private static Type number(Type a, Type b) {
    if (a.storage() == Storage.DOUBLE || b.storage() == Storage.DOUBLE) {
      return Type.DOUBLE;
    }
    return fitsLong(a) && fitsLong(b)
        ? Type.LONG
        : decimal(Math.max(wholeDigits(a), wholeDigits(b)), Math.max(a.scale(), b.scale()));
  }

  /** Whether a long holds every value of a type. */
  public static boolean fitsLong(Type type) {
    return type.kind().isInteger() && type.kind() != Kind.ULONG;
  }

  /** How many digits an integer or decimal may have before the point. */
  public static int wholeDigits(Type type) {
    return type.kind() == Kind.DECIMAL ? type.precision() - type.scale() : DIGITS_OF_ANY_INTEGER;
  }

  /** A decimal with so many digits before the point, or as many as there is room for. */
  public static Type decimal(int wholeDigits, int scale) {
    return Type.decimal(Math.min(Type.MAX_DECIMAL_DIGITS, wholeDigits + scale), scale);
  }
}
