package dev.inlay.internal.expression;

import dev.inlay.error.UsageException;
import dev.inlay.internal.value.CommonType;
import dev.inlay.internal.value.Conversions.Conversion;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;

/** Checks the types of operands, and brings them to one by {@link CommonType#ROUNDED}. */
final class Operands {

  private Operands() {}

  private static UsageException notOfType(String text, Type type) {
    return new UsageException("\"%s\" is not of type %s.".formatted(text, type));
  }

  /** The text of an argument that has to be a constant in quotes. */
  static String quoted(Term term, String wanted) {
    String text = term.quoted();
    if (text == null) {
      throw new UsageException("Give " + wanted + ", in quotes.");
    }
    return text;
  }

  static Term parsing(Term text, Type type) {
    return parsing(text, type, Spelling.STANDARD);
  }

  static Term parsing(Term text, Type type, Spelling spelling) {
    ValueParser parser = ValueParsers.of(type, spelling);
    return text.then(
        type,
        (value, result) -> {
          int from = value.bytesOffset(0);
          if (!parser.parse(value.bytesArray(0), from, from + value.bytesLength(0), result, 0)) {
            throw notOfType(value.getString(0), type);
          }
        });
  }

  static boolean isTimestamp(Type type) {
    return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMPTZ;
  }

  /** The type in which two terms meet. */
  static Type common(Term left, Term right) {
    Type a = spells(left, right) ? right.type() : left.type();
    Type b = spells(right, left) ? left.type() : right.type();
    return CommonType.ROUNDED
        .of(a, b)
        .orElseThrow(
            () ->
                new UsageException(
                    "A value of type %s does not go with one of type %s.".formatted(a, b)));
  }

  /**
   * Text in quotes stands for a value of a type that has no constants of its own, such as a date.
   */
  private static boolean spells(Term term, Term other) {
    Kind kind = other.kind();
    return term.quoted() != null && !kind.isNumber() && !kind.isText() && kind != Kind.NULL;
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
      Tuple value = parsing(term, type).evaluate(new Tuple(Schema.of()));
      if (value.isNull(0)) {
        throw notOfType(quoted, type);
      }
      return Term.constant(value);
    }
    Conversion conversion = CommonType.ROUNDED.conversion(from, type);
    return term.then(
        type,
        (value, result) -> {
          if (!conversion.convert(value, 0, result, 0)) {
            throw new UsageException(
                "%s overflows the type %s.".formatted(ValueText.of(value, 0), type));
          }
        });
  }

  static Term real(Term term) {
    return to(Type.DOUBLE, require(term.kind().isNumber(), "a number", term));
  }

  static Term text(Term term) {
    return to(Type.STRING, require(term.kind().isText(), "text", term));
  }

  static Term whole(Term term) {
    return to(Type.LONG, require(CommonType.fitsLong(term.type()), "a whole number", term));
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
