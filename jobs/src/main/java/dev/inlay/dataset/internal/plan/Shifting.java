package dev.inlay.dataset.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.dataset.internal.rows.Sequence;
import dev.inlay.dataset.internal.rows.Shifted;
import dev.inlay.error.UsageException;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Lag or lead. Each partition reads one column of as many neighbours as the distance spans. */
public record Shifting(String column, int distance, boolean ahead, String name) implements Step {
  /** So many rows are held in memory. */
  private static final int FARTHEST = 100_000;

  public Shifting {
    if (distance < 1 || distance > FARTHEST) {
      throw new UsageException(
          "A lag or lead is from 1 to %d rows, not %d.".formatted(FARTHEST, distance));
    }
  }

  @Override
  public Partitioning apply(Partitioning layout, Planner planner) throws IOException {
    int position = layout.schema().position(column);
    List<Column> columns = new ArrayList<>(layout.schema().columns());
    columns.add(columns.get(position).withName(name).withNullable(true));
    Schema schema = Schema.of(columns);

    Partitioning sorted = Ordering.sorted(layout, planner, "sort the rows");
    if (!sorted.hasSizes() && (sorted.parts().size() > 1 || !planner.isExact())) {
      sorted = planner.store(sorted, "count each partition's rows");
    }
    List<Part> parts = sorted.parts();
    List<Part> shifted = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      RowSource neighbours = new Sequence(layout.schema(), neighbours(parts, i));
      Part part = parts.get(i);
      shifted.add(
          part.withSource(
              new Shifted(part.source(), neighbours, schema, position, distance, ahead)));
    }
    return new Partitioning(schema, layout.index(), shifted);
  }

  private List<RowSource> neighbours(List<Part> parts, int own) {
    Deque<RowSource> found = new ArrayDeque<>();
    int step = ahead ? 1 : -1;
    long rows = 0;
    for (int i = own + step; i >= 0 && i < parts.size() && rows < distance; i += step) {
      rows += requireNonNull(parts.get(i).rows());
      if (ahead) {
        found.addLast(parts.get(i).source());
      } else {
        found.addFirst(parts.get(i).source());
      }
    }
    return List.copyOf(found);
  }
}
