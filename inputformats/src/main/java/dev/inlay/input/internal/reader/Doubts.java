package dev.inlay.input.internal.reader;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** How often readers have met each {@link Doubt}, with an example. */
public final class Doubts {
  /** A reader that may have some. */
  public interface Source {
    /** Moves those so far to another tally. */
    void drainDoubts(Doubts into, String file);
  }

  /** Takes one kind. */
  public interface Visitor {
    void visit(Doubt doubt, long count, String example) throws IOException;
  }

  private final Map<Doubt, Long> counts = new EnumMap<>(Doubt.class);
  private final Map<Doubt, String> examples = new EnumMap<>(Doubt.class);

  public void note(Doubt doubt, long times, Supplier<String> example) {
    if (times > 0) {
      counts.merge(doubt, times, Long::sum);
      examples.computeIfAbsent(doubt, first -> example.get());
    }
  }

  public void moveTo(Doubts other, String file) {
    examples.forEach(
        (doubt, example) ->
            other.note(
                doubt,
                counts.getOrDefault(doubt, 0L),
                () -> example.isEmpty() ? file : file + " at " + example));
    clear();
  }

  public void clear() {
    counts.clear();
    examples.clear();
  }

  public void forEach(Visitor visitor) throws IOException {
    for (Map.Entry<Doubt, String> example : examples.entrySet()) {
      visitor.visit(
          example.getKey(), counts.getOrDefault(example.getKey(), 0L), example.getValue());
    }
  }

  public List<String> warnings() {
    return examples.entrySet().stream()
        .map(
            example ->
                example
                    .getKey()
                    .warning(counts.getOrDefault(example.getKey(), 0L), example.getValue()))
        .toList();
  }
}
