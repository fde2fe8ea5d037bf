package dev.inlay.index;

/** Which of a range's bounds belong to it. */
public enum Inclusive {
  /** Neither. */
  NONE,
  /** The lower alone, so that ranges laid end to end share no row. */
  LOWER,
  /** The upper alone. */
  UPPER,
  /** Both. */
  BOTH;

  /** Whether the lower bound belongs to the range. */
  public boolean lower() {
    return this == LOWER || this == BOTH;
  }

  /** Whether the upper bound belongs to the range. */
  public boolean upper() {
    return this == UPPER || this == BOTH;
  }
}
