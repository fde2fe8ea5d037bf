package dev.inlay.dataset.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Merges whole partitions until each has enough rows. */
public record Collating(long leastRows) implements Step {
  public Collating {
    if (leastRows < 1) {
      throw new UsageException("A partition's least number of rows has to be at least 1.");
    }
  }

  /** The layout with every size and bound known. */
  public static Partitioning measured(Partitioning layout, Planner planner) throws IOException {
    return layout.parts().stream().allMatch(Part::isMeasured) ? layout : planner.measure(layout);
  }

  @Override
  public Partitioning apply(Partitioning layout, Planner planner) throws IOException {
    Partitioning sized = layout.hasSizes() ? layout : planner.measure(layout);
    List<Part> parts = Ordering.byBounds(sized.parts());
    List<Part> merged = new ArrayList<>();
    int start = 0;
    long rows = 0;
    for (int i = 0; i < parts.size(); i++) {
      rows += requireNonNull(parts.get(i).rows());
      if (rows >= leastRows || i == parts.size() - 1) {
        merged.add(Part.sequence(parts.subList(start, i + 1)));
        start = i + 1;
        rows = 0;
      }
    }
    return sized.withParts(merged);
  }

  @Override
  public boolean keepsRows() {
    return true;
  }
}
