package dev.inlay.internal.expression;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells from statistics whether a condition may hold for any of some rows. It prunes only on proof.
 */
public interface Sieve {
  /** Proves nothing. */
  Sieve OPEN = extents -> true;

  /**
   * What statistics say of one column in some rows.
   *
   * @param least no value comes before it in index order; null if that is not known
   * @param greatest likewise, after it
   */
  record Extent(
      @Nullable Object least,
      @Nullable Object greatest,
      boolean mayHaveNulls,
      boolean mayHaveValues) {
    public static final Extent UNKNOWN = new Extent(null, null, true, true);
    public static final Extent ONLY_NULLS = new Extent(null, null, true, false);
  }

  /** False only if no row passes. The function takes a column's name. */
  boolean mayPass(Function<String, Extent> extents);

  static Sieve all(List<Sieve> sieves) {
    return extents -> sieves.stream().allMatch(sieve -> sieve.mayPass(extents));
  }

  static Sieve any(List<Sieve> sieves) {
    return extents -> sieves.stream().anyMatch(sieve -> sieve.mayPass(extents));
  }

  /** The same, for statistics that count only for these columns. */
  default Sieve trusting(Collection<String> columns) {
    return extents ->
        mayPass(name -> columns.contains(name) ? extents.apply(name) : Extent.UNKNOWN);
  }
}
