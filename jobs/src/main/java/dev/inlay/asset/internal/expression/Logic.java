package dev.inlay.asset.internal.expression;

import dev.inlay.error.UsageException;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToIntBiFunction;

/** Comparisons and conditions, with SQL's three values. */
final class Logic {
  private Logic() {}

  /** Compares in index order. */
  static Term compare(Term left, Term right, IntPredicate test) {
    Type type = Conversions.common(left, right);
    ToIntBiFunction<Tuple, Tuple> order = order(type);
    return Term.of(
        Type.BOOLEAN,
        Conversions.to(type, beside(right, left)),
        Conversions.to(type, beside(left, right)),
        (a, b, result) -> result.setBoolean(0, test.test(order.applyAsInt(a, b))));
  }

  /** Beside a float, 12.3 means the float that prints so, which no double 12.3 equals. */
  private static Term beside(Term other, Term term) {
    return other.kind() == Kind.FLOAT
            && term.literal() instanceof Double number
            && Double.parseDouble(Float.toString(number.floatValue())) == number
        ? Term.constant(Type.FLOAT, number.floatValue())
        : term;
  }

  private static ToIntBiFunction<Tuple, Tuple> order(Type type) {
    if (type.kind().isNested()) {
      throw new UsageException("Values of type " + type + " cannot be compared.");
    }
    if (type.kind() == Kind.DECIMAL) {
      return (a, b) -> Conversions.exact(a).compareTo(Conversions.exact(b));
    }
    return switch (type.storage()) {
      // Adding zero turns -0.0 into 0.0.
      case DOUBLE -> (a, b) -> Double.compare(a.getDouble(0) + 0.0, b.getDouble(0) + 0.0);
      case BYTES ->
          (a, b) ->
              Arrays.compareUnsigned(
                  a.bytesArray(0),
                  a.bytesOffset(0),
                  a.bytesOffset(0) + a.bytesLength(0),
                  b.bytesArray(0),
                  b.bytesOffset(0),
                  b.bytesOffset(0) + b.bytesLength(0));
      default -> (a, b) -> Long.compare(a.getLong(0), b.getLong(0));
    };
  }

  static Term isNull(Term term) {
    return new Term(
        Type.BOOLEAN, (row, result) -> result.setBoolean(0, term.evaluate(row).isNull(0)));
  }

  static Term not(Term term) {
    return Conversions.condition(term)
        .then(Type.BOOLEAN, (value, result) -> result.setBoolean(0, !value.getBoolean(0)));
  }

  static Term all(List<Term> terms) {
    return settledBy(false, terms);
  }

  static Term any(List<Term> terms) {
    return settledBy(true, terms);
  }

  private static Term settledBy(boolean decisive, List<Term> terms) {
    Term[] conditions = terms.stream().map(Conversions::condition).toArray(Term[]::new);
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
    Term condition = Conversions.condition(test);
    Type type = Conversions.common(then, otherwise);
    Term first = Conversions.to(type, then);
    Term second = Conversions.to(type, otherwise);
    return new Term(
        type,
        (row, result) ->
            result.copyValue(0, (condition.isTrue(row) ? first : second).evaluate(row), 0));
  }

  static Term coalesce(Term preferred, Term fallback) {
    Type type = Conversions.common(preferred, fallback);
    Term first = Conversions.to(type, preferred);
    Term second = Conversions.to(type, fallback);
    return new Term(
        type,
        (row, result) -> {
          Tuple value = first.evaluate(row);
          result.copyValue(0, value.isNull(0) ? second.evaluate(row) : value, 0);
        });
  }
}
