package dev.inlay.asset;

import dev.inlay.dataset.Dataset;
import java.io.IOException;
import java.util.List;

/**
 * Computes an asset of any size, as steps for Inlay to run. It has no other effect, because it is
 * first tried on empty inputs to learn its columns: see {@link Asset#withoutRehearsal}.
 */
@FunctionalInterface
public interface DatasetFunction {
  /** Takes the inputs in the order of their declaration. */
  Dataset apply(List<Dataset> inputs) throws IOException;
}
