package dev.inlay.asset;

import dev.inlay.dataset.Table;
import java.io.IOException;
import java.util.List;

/**
 * Computes an asset in this process's memory. It has no other effect, because it is first tried on
 * empty inputs to learn its columns: see {@link Asset#withoutRehearsal}.
 */
@FunctionalInterface
public interface TableFunction {
  /** Takes the inputs in the order of their declaration. */
  Table apply(List<Table> inputs) throws IOException;
}
