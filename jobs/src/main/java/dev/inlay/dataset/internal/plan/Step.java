package dev.inlay.dataset.internal.plan;

import java.io.IOException;
import java.util.List;

/** An operation on one dataset. It is first applied to no partitions, to check its arguments. */
public interface Step extends Operation {
  Partitioning apply(Partitioning input, Planner planner) throws IOException;

  @Override
  default Partitioning combine(List<Partitioning> inputs, Planner planner) throws IOException {
    return apply(inputs.get(0), planner);
  }
}
