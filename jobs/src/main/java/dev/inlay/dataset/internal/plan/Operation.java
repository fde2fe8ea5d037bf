package dev.inlay.dataset.internal.plan;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Makes a dataset of any number of others. It is applied afresh when text widens a column. */
public interface Operation {
  Partitioning combine(List<Partitioning> inputs, Planner planner) throws IOException;

  /** The columns of an input that this looks at, if only the wanted ones of its result are used. */
  default Collection<String> columnsUsed(Partitioning input, Set<String> wanted) {
    return input.schema().names();
  }

  /** Whether the result has each row of the inputs once and unchanged, and no others. */
  default boolean keepsRows() {
    return false;
  }
}
