package dev.inlay.internal.expression;

import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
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
    return constant;
  }

  /** The one value of a tuple. */
  static Term constant(Tuple value) {
    Term constant = new Term(value.column(0).type(), (row, result) -> {});
    constant.result.copyFrom(value);
    return constant;
  }

  /** A term that is null if either operand is. */
  static Term of(Type type, Term left, Term right, Binary operation) {
    return new Term(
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
  }

  /** A term that is null if this one is. The operation takes this one's value and the result. */
  Term then(Type resultType, BiConsumer<Tuple, Tuple> operation) {
    return new Term(
        resultType,
        (row, next) -> {
          Tuple value = evaluate(row);
          if (value.isNull(0)) {
            next.setNull(0);
          } else {
            operation.accept(value, next);
          }
        });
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
