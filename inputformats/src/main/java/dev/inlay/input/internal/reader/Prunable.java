package dev.inlay.input.internal.reader;

import dev.inlay.internal.expression.Sieve;
import java.util.List;

/** A reader that has statistics, by which it can pass over rows. */
public interface Prunable {
  /** Call this before the first row. Only statistics of these columns are given to the sieve. */
  void skipUnless(Sieve sieve, List<String> columns);
}
