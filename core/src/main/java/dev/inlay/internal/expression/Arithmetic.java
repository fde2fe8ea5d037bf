package dev.inlay.internal.expression;

import dev.inlay.internal.value.CommonType;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** Sums and products: exact for whole numbers and decimals, which fail rather than overflow. */
final class Arithmetic {
  private record Operation(
      LongBinaryOperator whole, DoubleBinaryOperator real, BinaryOperator<BigDecimal> exact) {}

  private static final Operation ADD = new Operation(Math::addExact, Double::sum, BigDecimal::add);
  private static final Operation SUBTRACT =
      new Operation(Math::subtractExact, (a, b) -> a - b, BigDecimal::subtract);
  private static final Operation MULTIPLY =
      new Operation(Math::multiplyExact, (a, b) -> a * b, BigDecimal::multiply);
  private static final Operation REMAINDER =
      new Operation((a, b) -> a % b, (a, b) -> a % b, BigDecimal::remainder);

  private Arithmetic() {}

  static Term add(Term left, Term right) {
    if (left.kind().isText() || right.kind().isText()) {
      return Term.of(
          Type.STRING,
          Operands.text(left),
          Operands.text(right),
          (a, b, result) -> result.setString(0, a.getString(0) + b.getString(0)));
    }
    return left.kind() == Kind.DATE
        ? whole(Type.DATE, left, Operands.whole(right), ADD)
        : numbers(left, right, ADD);
  }

  static Term subtract(Term left, Term right) {
    if (left.kind() != Kind.DATE) {
      return numbers(left, right, SUBTRACT);
    }
    return right.kind() == Kind.DATE
        ? whole(Type.LONG, left, right, SUBTRACT)
        : whole(Type.DATE, left, Operands.whole(right), SUBTRACT);
  }

  static Term multiply(Term left, Term right) {
    return numbers(left, right, MULTIPLY);
  }

  static Term negate(Term term) {
    return term.literal() instanceof Double number
        ? Term.constant(Type.DOUBLE, -number)
        : multiply(term, Term.constant(Type.LONG, -1));
  }

  static Term divide(Term left, Term right) {
    return real(left, right, (a, b) -> a / b);
  }

  static Term remainder(Term left, Term right) {
    Term isZero = Logic.compare(right, Term.constant(Type.LONG, 0), order -> order == 0);
    return numbers(left, Logic.choose(isZero, Term.constant(Type.NULL, null), right), REMAINDER);
  }

  static Term real(Term left, Term right, DoubleBinaryOperator operator) {
    return Term.of(
        Type.DOUBLE,
        Operands.real(left),
        Operands.real(right),
        (a, b, result) ->
            result.setDouble(0, operator.applyAsDouble(a.getDouble(0), b.getDouble(0))));
  }

  private static Term whole(Type type, Term left, Term right, Operation operation) {
    return Term.of(
        type,
        left,
        right,
        (a, b, result) -> {
          long value = operation.whole.applyAsLong(a.getLong(0), b.getLong(0));
          result.setLong(0, type.kind() == Kind.DATE ? Math.toIntExact(value) : value);
        });
  }

  private static Term numbers(Term left, Term right, Operation operation) {
    for (Term operand : List.of(left, right)) {
      Operands.require(operand.kind().isNumber(), "a number", operand);
    }
    Type type = Operands.common(left, right);
    if (type.kind() == Kind.DOUBLE) {
      return real(left, right, operation.real);
    }
    if (type.kind() != Kind.DECIMAL) {
      return whole(type, left, right, operation);
    }
    return Term.of(
        operation.equals(MULTIPLY)
            ? CommonType.decimal(
                CommonType.wholeDigits(left.type()) + CommonType.wholeDigits(right.type()),
                left.type().scale() + right.type().scale())
            : CommonType.decimal(CommonType.wholeDigits(type) + 1, type.scale()),
        left,
        right,
        (a, b, result) ->
            result.set(0, operation.exact.apply(Operands.exact(a), Operands.exact(b))));
  }
}
