package dev.inlay.dataset.internal.plan;

import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** An operation on one dataset. It is first applied to no partitions, to check its arguments. */
public interface Step extends Operation {
  Partitioning apply(Partitioning input, Planner planner) throws IOException;

  @Override
  default Partitioning combine(List<Partitioning> inputs, Planner planner) throws IOException {
    return apply(inputs.get(0), planner);
  }

  /** A step that looks at no value. It keeps the columns' names, or else their positions. */
  static Step relabelling(UnaryOperator<Partitioning> change, boolean byPosition) {
    return new Step() {
      @Override
      public Partitioning apply(Partitioning input, Planner planner) {
        return change.apply(input);
      }

      @Override
      public Collection<String> columnsUsed(Partitioning input, Set<String> wanted) {
        if (!byPosition) {
          return wanted;
        }
        Schema renamed = change.apply(input).schema();
        return wanted.stream()
            .map(name -> input.schema().column(renamed.position(name)).name())
            .toList();
      }
    };
  }

  /** The same step, for one that {@link #keepsRows}. */
  static Step keepingRows(Step step) {
    return new Step() {
      @Override
      public Partitioning apply(Partitioning input, Planner planner) throws IOException {
        return step.apply(input, planner);
      }

      @Override
      public Collection<String> columnsUsed(Partitioning input, Set<String> wanted) {
        return step.columnsUsed(input, wanted);
      }

      @Override
      public boolean keepsRows() {
        return true;
      }
    };
  }
}
