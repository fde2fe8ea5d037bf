package dev.inlay.dataset.internal.rows;

import dev.inlay.tuple.Schema;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a reader will look at. A source may leave other columns null and drop rows outside the
 * range, but does not have to.
 */
public record Need(Set<Integer> columns, @Nullable Range range) {
  public static Need all(Schema schema) {
    return of(IntStream.range(0, schema.size()).boxed().toList());
  }

  public static Need of(Collection<Integer> columns) {
    return new Need(new TreeSet<>(columns), null);
  }

  boolean has(int column) {
    return columns.contains(column);
  }

  Need and(Collection<Integer> more) {
    Set<Integer> all = new TreeSet<>(columns);
    all.addAll(more);
    return new Need(all, range);
  }

  Need within(Range narrower) {
    return new Need(columns, range == null ? narrower : narrower.and(range))
        .and(narrower.positions());
  }

  /** The same need of an input, given each column's position there, or -1 if it is not there. */
  Need through(IntUnaryOperator origin) {
    Need moved = of(columns.stream().map(origin::applyAsInt).filter(at -> at >= 0).toList());
    if (range == null) {
      return moved;
    }
    List<Integer> positions = range.positions().stream().map(origin::applyAsInt).toList();
    return positions.contains(-1) ? moved : moved.within(new Range(positions, range.keys()));
  }
}
