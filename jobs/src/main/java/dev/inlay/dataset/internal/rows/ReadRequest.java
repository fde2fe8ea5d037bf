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
public record ReadRequest(Set<Integer> columns, @Nullable Range range) {
  public static ReadRequest all(Schema schema) {
    return of(IntStream.range(0, schema.size()).boxed().toList());
  }

  public static ReadRequest of(Collection<Integer> columns) {
    return new ReadRequest(new TreeSet<>(columns), null);
  }

  boolean has(int column) {
    return columns.contains(column);
  }

  ReadRequest and(Collection<Integer> more) {
    Set<Integer> all = new TreeSet<>(columns);
    all.addAll(more);
    return new ReadRequest(all, range);
  }

  ReadRequest within(Range narrower) {
    return new ReadRequest(columns, range == null ? narrower : narrower.and(range))
        .and(narrower.positions());
  }

  /** The same need of an input, given each column's position there, or -1 if it is not there. */
  ReadRequest through(IntUnaryOperator origin) {
    ReadRequest moved = of(columns.stream().map(origin::applyAsInt).filter(at -> at >= 0).toList());
    if (range == null) {
      return moved;
    }
    List<Integer> positions = range.positions().stream().map(origin::applyAsInt).toList();
    return positions.contains(-1) ? moved : moved.within(new Range(positions, range.keys()));
  }
}
