package dev.inlay.input.internal.infer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@link Evidence} that readers have met, for each settled column. */
public final class Findings {
  /** A value that added to its column's evidence. A column has at most one for each bit. */
  record Witness(int column, int evidence, String excerpt) {}

  private final int[] settled;
  final int[] seen;
  public final Doubts doubts = new Doubts();
  private final List<Witness> witnesses = new ArrayList<>();

  /** The first value that asks for another reading. */
  private @Nullable Witness misfit;

  public Findings(int[] settled) {
    this.settled = settled;
    this.seen = settled.clone();
  }

  /** All that several readers wrote with {@link #toString}. */
  static Findings merge(int[] settled, List<String> written) {
    Findings all = new Findings(settled);
    for (String finding : written) {
      for (String item : ConfText.unescapeList(finding)) {
        String[] parts = item.split(" ", 3);
        all.add(new Witness(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), parts[2]));
      }
    }
    return all;
  }

  public void reset() {
    System.arraycopy(settled, 0, seen, 0, settled.length);
    witnesses.clear();
    doubts.clear();
    misfit = null;
  }

  /** Takes a value whose evidence is new to its column. */
  void add(int column, int evidence, byte[] bytes, int from, int to) {
    add(new Witness(column, evidence, Excerpt.of(new String(bytes, from, to - from, UTF_8))));
  }

  private void add(Witness witness) {
    if (!Evidence.all(seen[witness.column], witness.evidence)) {
      seen[witness.column] |= witness.evidence;
      witnesses.add(witness);
    }
  }

  /** Says that the value just added asks for another reading. */
  void noteMisfit() {
    if (misfit == null) {
      misfit = witnesses.get(witnesses.size() - 1);
    }
  }

  /** Whether a value could not be held, so that the latest row is wrong. */
  public boolean hasMisfit() {
    return misfit != null;
  }

  Witness misfit() {
    return requireNonNull(misfit);
  }

  public int seen(int column) {
    return seen[column];
  }

  /** The value that forces the column's type, or the values that only do so together. */
  String cause(int column) {
    Type type = Reading.of(seen[column]).type();
    Predicate<List<Witness>> force =
        some ->
            Reading.of(
                    some.stream()
                        .mapToInt(Witness::evidence)
                        .reduce(settled[column], (one, other) -> one | other))
                .type()
                .equals(type);
    List<Witness> needed = new ArrayList<>(witnesses);
    needed.removeIf(witness -> witness.column != column);
    for (Witness alone : needed) {
      if (force.test(List.of(alone))) {
        return alone.excerpt;
      }
    }
    for (int i = needed.size() - 1; i >= 0; i--) {
      Witness without = needed.remove(i);
      if (!force.test(needed)) {
        needed.add(i, without);
      }
    }
    return needed.stream().map(Witness::excerpt).collect(Collectors.joining(" together with "));
  }

  @Override
  public String toString() {
    return ConfText.escapeList(
        witnesses.stream()
            .map(one -> one.column + " " + one.evidence + " " + one.excerpt)
            .toList());
  }
}
