package dev.inlay.dataset.internal.plan;

import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.run.Options;
import java.io.IOException;
import java.util.List;

/** A shuffle by the options' index, or else by the dataset's. */
public record Repartitioning(WriteOptions options) implements Step {
  public Repartitioning {
    Options.requireNoLoad(options);
    // Folders are for the write to make.
    options = options.withPartitionBy(List.of());
  }

  @Override
  public Partitioning apply(Partitioning layout, Planner planner) throws IOException {
    return planner.shuffle(indexed(layout), options, "repartition");
  }

  public Partitioning indexed(Partitioning layout) {
    return options.index().isEmpty() ? layout : layout.withIndex(options.index());
  }

  @Override
  public boolean keepsRows() {
    return true;
  }
}
