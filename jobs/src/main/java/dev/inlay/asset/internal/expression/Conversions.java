package dev.inlay.asset.internal.expression;

import dev.inlay.error.UsageException;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;
import java.util.Optional;

/** Brings operands to one type. */
public final class Conversions {
  private static final long SECONDS_IN_A_DAY = 86_400;

  private Conversions() {}

  /** The value that text spells. A date stands for its midnight, too. */
  public static Object parse(String text, Type type) {
    if (type.kind() == Kind.NULL) {
      return text;
    }
    Term quoted = Term.constant(Type.STRING, text);
    Term parsed =
        isTimestamp(type) && text.matches("\\d{4}-\\d\\d-\\d\\d")
            ? to(type, parsing(quoted, Type.DATE))
            : parsing(quoted, type);
    Object value = parsed.evaluate(new Tuple(Schema.of())).get(0);
    if (value == null) {
      throw notOfType(text, type);
    }
    return value;
  }

  private static UsageException notOfType(String text, Type type) {
    return new UsageException("\"%s\" is not of type %s.".formatted(text, type));
  }

  static Term parsing(Term text, Type type) {
    ValueParser parser = ValueParsers.of(type, Spelling.STANDARD);
    return text.then(
        type,
        (value, result) -> {
          int from = value.bytesOffset(0);
          if (!parser.parse(value.bytesArray(0), from, from + value.bytesLength(0), result, 0)) {
            throw notOfType(value.getString(0), type);
          }
        });
  }

  static boolean isNumber(Type type) {
    return type.kind().isInteger()
        || type.kind() == Kind.DECIMAL
        || type.storage() == Storage.DOUBLE;
  }

  static boolean isTimestamp(Type type) {
    return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMPTZ;
  }

  static long ticksInADay(Type timestamp) {
    return SECONDS_IN_A_DAY * timestamp.resolution().perSecond();
  }

  /** The type in which two terms meet. */
  static Type common(Term left, Term right) {
    return takes(left.type(), right)
        .or(() -> takes(right.type(), left))
        .orElseThrow(
            () ->
                new UsageException(
                    "A value of type %s does not go with one of type %s."
                        .formatted(left.type(), right.type())));
  }

  private static Optional<Type> takes(Type type, Term other) {
    Type second = other.type();
    if (isNumber(type) && (isNumber(second) || other.kind() == Kind.NULL)) {
      return Optional.of(commonNumber(type, isNumber(second) ? second : type));
    }
    if (type.kind().isText() && other.kind().isText()) {
      return Optional.of(Type.STRING);
    }
    boolean isSpelled = !isNumber(type) && type.kind() != Kind.NULL && other.quoted() != null;
    if (type.equals(second)
        || other.kind() == Kind.NULL
        || isSpelled
        || (isTimestamp(type) && other.kind() == Kind.DATE)) {
      return Optional.of(type);
    }
    boolean isFiner =
        type.kind() == other.kind()
            && type.resolution().perSecond() > second.resolution().perSecond();
    return isFiner ? Optional.of(type) : Optional.empty();
  }

  private static Type commonNumber(Type left, Type right) {
    if (left.storage() == Storage.DOUBLE || right.storage() == Storage.DOUBLE) {
      return Type.DOUBLE;
    }
    if (fitsLong(left) && fitsLong(right)) {
      return Type.LONG;
    }
    return decimal(
        Math.max(wholeDigits(left), wholeDigits(right)), Math.max(left.scale(), right.scale()));
  }

  static boolean fitsLong(Type type) {
    return type.kind().isInteger() && type.kind() != Kind.ULONG;
  }

  /** How many digits an exact number may have before the point. */
  static int wholeDigits(Type type) {
    return type.kind() == Kind.DECIMAL ? type.precision() - type.scale() : 20;
  }

  static Type decimal(int wholeDigits, int scale) {
    return Type.decimal(Math.min(Type.MAX_DECIMAL_DIGITS, wholeDigits + scale), scale);
  }

  static BigDecimal exact(Tuple value) {
    return value.get(0) instanceof BigDecimal decimal
        ? decimal
        : new BigDecimal(String.valueOf(value.get(0)));
  }

  /** Converts to a type that {@link #common} gave for the term. */
  static Term to(Type type, Term term) {
    Type from = term.type();
    String quoted = term.quoted();
    if (from.equals(type)) {
      return term;
    }
    if (from.kind() == Kind.NULL) {
      return Term.constant(type, null);
    }
    if (quoted != null) {
      return Term.constant(type, parse(quoted, type));
    }
    if (type.kind() == Kind.STRING) {
      return term.then(
          type,
          (value, result) ->
              result.setBytes(0, value.bytesArray(0), value.bytesOffset(0), value.bytesLength(0)));
    }
    if (type.kind() == Kind.DOUBLE && from.kind() == Kind.FLOAT) {
      return term.then(type, (value, result) -> result.setDouble(0, value.getDouble(0)));
    }
    if (type.kind() == Kind.DOUBLE && fitsLong(from)) {
      return term.then(type, (value, result) -> result.setDouble(0, (double) value.getLong(0)));
    }
    if (type.kind() == Kind.DOUBLE || type.kind() == Kind.DECIMAL) {
      return term.then(type, (value, result) -> result.set(0, value.get(0)));
    }
    long factor =
        from.kind() == Kind.DATE
            ? ticksInADay(type)
            : type.resolution().perSecond() / from.resolution().perSecond();
    return term.then(
        type, (value, result) -> result.setLong(0, Math.multiplyExact(value.getLong(0), factor)));
  }

  static Term real(Term term) {
    return to(Type.DOUBLE, require(isNumber(term.type()), "a number", term));
  }

  static Term text(Term term) {
    return to(Type.STRING, require(term.kind().isText(), "text", term));
  }

  static Term whole(Term term) {
    return to(Type.LONG, require(fitsLong(term.type()), "a whole number", term));
  }

  static Term condition(Term term) {
    return to(Type.BOOLEAN, require(term.kind() == Kind.BOOLEAN, "true or false", term));
  }

  /** A column with nothing but nulls fits anywhere. */
  static Term require(boolean fits, String wanted, Term term) {
    if (!fits && term.kind() != Kind.NULL) {
      throw new UsageException(
          "A value of type %s stands where %s is needed.".formatted(term.type(), wanted));
    }
    return term;
  }
}
