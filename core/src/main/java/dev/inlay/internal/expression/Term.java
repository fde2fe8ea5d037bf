package dev.inlay.internal.expression;

import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A part of an expression, of a known type. It reuses its result, so it serves one thread. */
final class Term {
  /** Sets the one column of a result from two values, neither of them null. */
  interface Binary {
    void compute(Tuple left, Tuple right, Tuple result);
  }

  private final Type type;
  private final BiConsumer<Tuple, Tuple> rule;
  private final Tuple result;
  private @Nullable Object literal;
  private boolean isConstant;
  private @Nullable String column;
  private Sieve whenTrue = Sieve.OPEN;
  private Sieve whenFalse = Sieve.OPEN;

  /** The rule takes a row, and sets the one column of the result. */
  Term(Type type, BiConsumer<Tuple, Tuple> rule) {
    this.type = type;
    this.rule = rule;
    result = new Tuple(Schema.of(Column.of("value", type)));
  }

  static Term constant(Type type, @Nullable Object value) {
    Term constant = new Term(type, (row, result) -> {});
    constant.result.set(0, value);
    constant.literal = value;
    constant.isConstant = true;
    return constant;
  }

  /** The one value of a tuple. */
  static Term constant(Tuple value) {
    Term constant = new Term(value.column(0).type(), (row, result) -> {});
    constant.result.copyFrom(value);
    constant.isConstant = true;
    return constant;
  }

  /** A term that is null if either operand is. */
  static Term of(Type type, Term left, Term right, Binary operation) {
    Term term =
        new Term(
            type,
            (row, result) -> {
              Tuple first = left.evaluate(row);
              Tuple second = right.evaluate(row);
              if (first.isNull(0) || second.isNull(0)) {
                result.setNull(0);
              } else {
                operation.compute(first, second, result);
              }
            });
    term.isConstant = left.isConstant && right.isConstant;
    return term;
  }

  /** A term that is null if any operand is. The operation takes their values and the result. */
  static Term of(Type type, List<Term> operands, BiConsumer<Tuple[], Tuple> operation) {
    Tuple[] values = new Tuple[operands.size()];
    return new Term(
        type,
        (row, result) -> {
          for (int i = 0; i < values.length; i++) {
            values[i] = operands.get(i).evaluate(row);
            if (values[i].isNull(0)) {
              result.setNull(0);
              return;
            }
          }
          operation.accept(values, result);
        });
  }

  /** A term that is null if this one is. The operation takes this one's value and the result. */
  Term then(Type resultType, BiConsumer<Tuple, Tuple> operation) {
    Term term =
        new Term(
            resultType,
            (row, next) -> {
              Tuple value = evaluate(row);
              if (value.isNull(0)) {
                next.setNull(0);
              } else {
                operation.accept(value, next);
              }
            });
    term.isConstant = isConstant;
    return term;
  }

  /** A row's value at a position. */
  static Term column(Column column, int position) {
    Term term = new Term(column.type(), (row, result) -> result.copyValue(0, row, position));
    term.column = column.name();
    return term;
  }

  /** Notes where this condition may be true, and where it may be false. */
  Term sieved(Sieve mayBeTrue, Sieve mayBeFalse) {
    whenTrue = mayBeTrue;
    whenFalse = mayBeFalse;
    return this;
  }

  /** Where this condition may have the outcome. */
  Sieve sieve(boolean outcome) {
    return outcome ? whenTrue : whenFalse;
  }

  /** Whether it is known to be the same for every row. */
  boolean isConstant() {
    return isConstant;
  }

  /** The name, if this is a bare column. */
  @Nullable String columnName() {
    return column;
  }

  Type type() {
    return type;
  }

  Kind kind() {
    return type.kind();
  }

  /** The text, if this is a string in quotes. */
  @Nullable String quoted() {
    return literal instanceof String text ? text : null;
  }

  /** The value, if this is a constant. */
  @Nullable Object literal() {
    return literal;
  }

  /** A tuple of one column, good until the next call. */
  Tuple evaluate(Tuple row) {
    rule.accept(row, result);
    return result;
  }

  boolean isTrue(Tuple row) {
    return !evaluate(row).isNull(0) && result.getBoolean(0);
  }
}
