package dev.inlay.index;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The keys between two bounds. A bound with fewer values than a key compares on that prefix.
 *
 * @param from the lower bound, or null for none
 * @param to the upper bound, or null for none
 * @param inclusive which bounds belong to the range
 */
public record KeyRange(@Nullable Key from, @Nullable Key to, Inclusive inclusive)
    implements Serializable {
  /** Every key. */
  public static final KeyRange ALL = new KeyRange(null, null, Inclusive.LOWER);

  /** The keys from {@code from} up to but not including {@code to}. */
  public static KeyRange of(@Nullable Key from, @Nullable Key to) {
    return new KeyRange(from, to, Inclusive.LOWER);
  }

  /** Whether a whole key is in the range. */
  public boolean contains(Key key) {
    return reachesFrom(key) && staysBelowTo(key);
  }

  /** False only if no key from {@code least} to {@code greatest} is in the range. */
  public boolean overlaps(Key least, Key greatest) {
    return reachesFrom(greatest) && staysBelowTo(least);
  }

  /** Whether every key from {@code least} to {@code greatest} is in the range. */
  public boolean encloses(Key least, Key greatest) {
    return reachesFrom(least) && staysBelowTo(greatest);
  }

  private boolean reachesFrom(Key key) {
    int order = from == null ? 1 : key.comparePrefix(from);
    return order > 0 || (order == 0 && inclusive.lower());
  }

  private boolean staysBelowTo(Key key) {
    int order = to == null ? -1 : key.comparePrefix(to);
    return order < 0 || (order == 0 && inclusive.upper());
  }
}
