package dev.inlay.input.text.internal.infer;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@link Evidence} that one reader has met, for each settled column. */
public final class Findings {
  private final int[] settled;
  final int[] seen;

  /** The first value of each column that asked for another reading. */
  final @Nullable String[] causes;

  /** The first column with a value that its type could not hold, or -1. */
  int misfit = -1;

  public Findings(int[] settled) {
    this.settled = settled;
    this.seen = settled.clone();
    this.causes = new String[settled.length];
  }

  public void reset() {
    System.arraycopy(settled, 0, seen, 0, settled.length);
    Arrays.fill(causes, null);
    misfit = -1;
  }

  /** Whether a value could not be held, so that the latest row is wrong. */
  public boolean hasMisfit() {
    return misfit >= 0;
  }

  /** A column that has to be read another way, or -1. */
  public int firstChanged() {
    for (int column = 0; column < seen.length && !hasMisfit(); column++) {
      if (causes[column] != null && differs(settled[column], seen[column])) {
        return column;
      }
    }
    return misfit;
  }

  private static boolean differs(int evidence, int other) {
    return !Reading.of(evidence).isSameAs(Reading.of(other));
  }

  public int seen(int column) {
    return seen[column];
  }

  public String cause(int column) {
    return String.valueOf(causes[column]);
  }

  /** Adds what {@link #toString} wrote to the evidence of each column. */
  public static void merge(String finding, int[] evidence) {
    String[] items = finding.split(",", -1);
    for (int column = 0; column < evidence.length; column++) {
      evidence[column] |= Integer.parseInt(items[column]);
    }
  }

  @Override
  public String toString() {
    return Arrays.stream(seen).mapToObj(Integer::toString).collect(Collectors.joining(","));
  }
}
