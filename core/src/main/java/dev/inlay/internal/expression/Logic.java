package dev.inlay.internal.expression;

import dev.inlay.internal.value.ValueOrder;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Comparisons and conditions, with SQL's three values. */
final class Logic {
  private Logic() {}

  /** Compares in index order. */
  static Term compare(Term left, Term right, IntPredicate test) {
    return order(left, right)
        .then(Type.BOOLEAN, (sign, result) -> result.setBoolean(0, test.test(sign.getInt(0))))
        .sieved(sieve(left, right, test), sieve(left, right, test.negate()));
  }

  /** -1, 0 or 1. */
  private static Term order(Term left, Term right) {
    Type type = Operands.common(left, right);
    ValueOrder.InPlace order = ValueOrder.of(type);
    return Term.of(
        Type.INT,
        Operands.to(type, beside(right, left)),
        Operands.to(type, beside(left, right)),
        (a, b, result) -> result.setLong(0, Integer.signum(order.compare(a, 0, b, 0))));
  }

  /**
   * Conversions keep the order, so a column's values compare between its least and its greatest.
   */
  private static Sieve sieve(Term left, Term right, IntPredicate test) {
    String name = left.columnName();
    if (left.isConstant() && right.columnName() != null) {
      return sieve(right, left, sign -> test.test(-sign));
    }
    if (name == null || !right.isConstant()) {
      return Sieve.OPEN;
    }
    Tuple probe = new Tuple(Schema.of(Column.of(name, left.type())));
    Term order = order(Term.column(probe.column(0), 0), right);
    return extents -> {
      Sieve.Extent extent = extents.apply(name);
      return extent.mayHaveValues()
          && IntStream.rangeClosed(
                  signAt(extent.least(), probe, order, -1),
                  signAt(extent.greatest(), probe, order, 1))
              .anyMatch(test);
    };
  }

  private static int signAt(@Nullable Object bound, Tuple probe, Term order, int otherwise) {
    try {
      probe.set(0, bound);
      Tuple sign = order.evaluate(probe);
      return sign.isNull(0) ? otherwise : sign.getInt(0);
    } catch (IllegalArgumentException | ArithmeticException notOfTheType) {
      return otherwise;
    }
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
    Term test =
        new Term(Type.BOOLEAN, (row, result) -> result.setBoolean(0, term.evaluate(row).isNull(0)));
    String name = term.columnName();
    return name == null
        ? test
        : test.sieved(
            extents -> extents.apply(name).mayHaveNulls(),
            extents -> extents.apply(name).mayHaveValues());
  }

  static Term not(Term term) {
    return Operands.condition(term)
        .then(Type.BOOLEAN, (value, result) -> result.setBoolean(0, !value.getBoolean(0)))
        .sieved(term.sieve(false), term.sieve(true));
  }

  static Term all(List<Term> terms) {
    return settledBy(false, terms);
  }

  static Term any(List<Term> terms) {
    return settledBy(true, terms);
  }

  private static Term settledBy(boolean decisive, List<Term> terms) {
    Term[] conditions = terms.stream().map(Operands::condition).toArray(Term[]::new);
    Sieve decided = Sieve.any(terms.stream().map(term -> term.sieve(decisive)).toList());
    Sieve undecided = Sieve.all(terms.stream().map(term -> term.sieve(!decisive)).toList());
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
            })
        .sieved(decisive ? decided : undecided, decisive ? undecided : decided);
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
