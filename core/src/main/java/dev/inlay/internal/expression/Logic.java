package dev.inlay.internal.expression;

import dev.inlay.internal.value.ValueOrder;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.List;
import java.util.function.IntPredicate;

/** Comparisons and conditions, with SQL's three values. */
final class Logic {
  private Logic() {}

  /** Compares in index order. */
  static Term compare(Term left, Term right, IntPredicate test) {
    Type type = Operands.common(left, right);
    ValueOrder.InPlace order = ValueOrder.of(type);
    return Term.of(
        Type.BOOLEAN,
        Operands.to(type, beside(right, left)),
        Operands.to(type, beside(left, right)),
        (a, b, result) -> result.setBoolean(0, test.test(order.compare(a, 0, b, 0))));
  }

  /** Beside a float, 12.3 means the float that prints so, which no double 12.3 equals. */
  private static Term beside(Term other, Term term) {
    return other.kind() == Kind.FLOAT
            && term.literal() instanceof Double number
            && ValueText.isPrintedFloat(number)
        ? Term.constant(Type.FLOAT, number.floatValue())
        : term;
  }

  static Term isNull(Term term) {
    return new Term(
        Type.BOOLEAN, (row, result) -> result.setBoolean(0, term.evaluate(row).isNull(0)));
  }

  static Term not(Term term) {
    return Operands.condition(term)
        .then(Type.BOOLEAN, (value, result) -> result.setBoolean(0, !value.getBoolean(0)));
  }

  static Term all(List<Term> terms) {
    return settledBy(false, terms);
  }

  static Term any(List<Term> terms) {
    return settledBy(true, terms);
  }

  private static Term settledBy(boolean decisive, List<Term> terms) {
    Term[] conditions = terms.stream().map(Operands::condition).toArray(Term[]::new);
    return new Term(
        Type.BOOLEAN,
        (row, result) -> {
          result.setBoolean(0, !decisive);
          for (Term condition : conditions) {
            Tuple value = condition.evaluate(row);
            if (value.isNull(0)) {
              result.setNull(0);
            } else if (value.getBoolean(0) == decisive) {
              result.setBoolean(0, decisive);
              return;
            }
          }
        });
  }

  static Term choose(Term test, Term then, Term otherwise) {
    Term condition = Operands.condition(test);
    Type type = Operands.common(then, otherwise);
    Term first = Operands.to(type, then);
    Term second = Operands.to(type, otherwise);
    return new Term(
        type,
        (row, result) ->
            result.copyValue(0, (condition.isTrue(row) ? first : second).evaluate(row), 0));
  }

  static Term coalesce(Term preferred, Term fallback) {
    Type type = Operands.common(preferred, fallback);
    Term first = Operands.to(type, preferred);
    Term second = Operands.to(type, fallback);
    return new Term(
        type,
        (row, result) -> {
          Tuple value = first.evaluate(row);
          result.copyValue(0, value.isNull(0) ? second.evaluate(row) : value, 0);
        });
  }
}
