package dev.inlay.dataset;

import dev.inlay.error.UsageException;
import org.jspecify.annotations.Nullable;

/**
 * One column of {@link Dataset#groupBy}. Nulls are passed over; where a group has nothing else, a
 * count is 0 and the others are null.
 *
 * @param operation what is computed
 * @param column from which column; null only to count rows
 * @param name the result's name
 */
public record Aggregate(Operation operation, @Nullable String column, String name) {
  /** What an aggregate computes. */
  public enum Operation {
    /** A {@code long}. */
    COUNT,
    /** Exact for integers, decimals and durations, and otherwise a {@code double}. */
    SUM,
    /** The first value in index order. */
    MIN,
    /** The last value in index order, in which NaN is the greatest number. */
    MAX,
    /** A {@code double}. */
    MEAN
  }

  /** Refuses an operation that lacks its column. */
  public Aggregate {
    if (column == null && operation != Operation.COUNT) {
      throw new UsageException("The aggregate \"" + name + "\" needs a column.");
    }
  }

  /** The number of rows, named {@code count}. */
  public static Aggregate count() {
    return new Aggregate(Operation.COUNT, null, "count");
  }

  /** The number of values that are not null, named {@code count_COLUMN}. */
  public static Aggregate count(String column) {
    return new Aggregate(Operation.COUNT, column, "count_" + column);
  }

  /** The sum, named {@code sum_COLUMN}. */
  public static Aggregate sum(String column) {
    return new Aggregate(Operation.SUM, column, "sum_" + column);
  }

  /** The least value, named {@code min_COLUMN}. */
  public static Aggregate min(String column) {
    return new Aggregate(Operation.MIN, column, "min_" + column);
  }

  /** The greatest value, named {@code max_COLUMN}. */
  public static Aggregate max(String column) {
    return new Aggregate(Operation.MAX, column, "max_" + column);
  }

  /** The arithmetic mean, named {@code mean_COLUMN}. */
  public static Aggregate mean(String column) {
    return new Aggregate(Operation.MEAN, column, "mean_" + column);
  }

  /** The same aggregate under another name. */
  public Aggregate as(String name) {
    return new Aggregate(operation, column, name);
  }
}
