package dev.inlay.internal.expression;

import dev.inlay.error.UsageException;
import dev.inlay.internal.value.Conversions;
import dev.inlay.internal.value.DatePattern;
import dev.inlay.internal.value.Days;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Conversions that an expression asks for. Unlike those of a declared type, they may round. */
final class Casts {
  private Casts() {}

  /** Reads text by a date pattern. A number such as 20240131 stands for its digits. */
  static Term byPattern(Term term, Term pattern, Type type) {
    DatePattern compiled =
        new DatePattern(Operands.quoted(pattern, "a pattern such as 'dd/MM/yyyy'"));
    Spelling spelling =
        new Spelling(Spelling.DecimalMark.POINT, List.of(compiled), Spelling.DayOrder.UNKNOWN);
    Term text = term.kind().isInteger() ? to(term, Type.STRING) : Operands.text(term);
    return Operands.parsing(text, type, spelling);
  }

  static Term to(Term term, Type type) {
    Kind from = term.kind();
    Kind kind = type.kind();
    if (from == Kind.NULL) {
      return Term.constant(type, null);
    }
    if (from.isText() && kind != Kind.BYTES) {
      return Operands.parsing(term, type);
    }
    if (from == Kind.BOOLEAN && kind.isNumber()) {
      return to(term.then(Type.LONG, (value, result) -> result.setLong(0, value.getLong(0))), type);
    }
    if (from.isNumber() && kind == Kind.BOOLEAN) {
      return Logic.compare(term, Term.constant(Type.LONG, 0), order -> order != 0);
    }
    if (from.isNumber() && kind.isNumber()) {
      return number(term, type);
    }
    boolean isMoment = from == Kind.DATE || Operands.isTimestamp(term.type());
    boolean toMoment = kind == Kind.DATE || Operands.isTimestamp(type);
    if (isMoment
        ? toMoment || kind == Kind.TIME
        : from == kind && (kind == Kind.TIME || kind == Kind.DURATION)) {
      return ticks(term, type);
    }
    Conversions.Conversion conversion = Conversions.between(term.type(), type);
    if (conversion == null) {
      throw new UsageException(
          "A value of type %s cannot be cast to %s.".formatted(term.type(), type));
    }
    return term.then(
        type, (value, result) -> require(conversion.convert(value, 0, result, 0), value, type));
  }

  /** An integer drops the fraction, and a decimal rounds it. */
  private static Term number(Term term, Type type) {
    if (type.storage() == Storage.DOUBLE) {
      return Operands.real(term)
          .then(
              type,
              (value, result) -> {
                double exact = value.getDouble(0);
                double held = type.kind() == Kind.FLOAT ? (float) exact : exact;
                require(Double.isFinite(held) || !Double.isFinite(exact), value, type);
                result.setDouble(0, held);
              });
    }
    boolean floating = term.type().storage() == Storage.DOUBLE;
    boolean whole = type.kind().isInteger();
    return term.then(
        type,
        (value, result) -> {
          require(!floating || Double.isFinite(value.getDouble(0)), value, type);
          // The digits that a large double prints are not its exact value.
          BigDecimal exact =
              floating && whole ? new BigDecimal(value.getDouble(0)) : Operands.exact(value);
          BigDecimal scaled =
              exact.setScale(type.scale(), whole ? RoundingMode.DOWN : RoundingMode.HALF_UP);
          require(Conversions.set(whole ? scaled.toBigInteger() : scaled, result, 0), value, type);
        });
  }

  /** A finer part is dropped, and an instant is taken in UTC. */
  private static Term ticks(Term term, Type type) {
    long before = Days.ticks(term.type());
    long after = Days.ticks(type);
    return term.then(
        type,
        (value, result) -> {
          long ticks =
              type.kind() == Kind.TIME ? Math.floorMod(value.getLong(0), before) : value.getLong(0);
          result.setLong(
              0,
              after >= before
                  ? Math.multiplyExact(ticks, after / before)
                  : Math.floorDiv(ticks, before / after));
        });
  }

  private static void require(boolean fits, Tuple value, Type type) {
    if (!fits) {
      throw new UsageException("A %s cannot hold %.80s.".formatted(type, ValueText.of(value, 0)));
    }
  }
}
