package dev.inlay.dataset.internal.plan;

import dev.inlay.job.WriteOptions;
import java.io.IOException;

/** A shuffle by the options' index, or else by the dataset's. */
public record Repartitioning(WriteOptions options) implements Step {
  @Override
  public Layout apply(Layout layout, Planner planner) throws IOException {
    return planner.shuffle(indexed(layout), options, "repartition");
  }

  public Layout indexed(Layout layout) {
    return options.index().isEmpty() ? layout : layout.withIndex(options.index());
  }
}
