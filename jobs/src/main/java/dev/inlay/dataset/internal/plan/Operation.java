package dev.inlay.dataset.internal.plan;

import java.io.IOException;
import java.util.List;

/** Makes a dataset of any number of others. It is applied afresh when text widens a column. */
public interface Operation {
  Partitioning combine(List<Partitioning> inputs, Planner planner) throws IOException;
}
