package dev.inlay.input.internal.infer;

import dev.inlay.input.internal.cells.Excerpt;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The {@link Evidence} that one reader has met, for each settled column. */
public final class Findings {
  private final int[] settled;
  final int[] seen;

  /** The first column with a value that asks for another reading, or -1. */
  private int misfit = -1;

  private String misfitValue = "";

  public Findings(int[] settled) {
    this.settled = settled;
    this.seen = settled.clone();
  }

  public void reset() {
    System.arraycopy(settled, 0, seen, 0, settled.length);

    misfit = -1;
  }

  /** Whether a value could not be held, so that the latest row is wrong. */
  public boolean hasMisfit() {
    return misfit >= 0;
  }

  void noteMisfit(int column, String value) {
    misfit = column;
    misfitValue = Excerpt.of(value);
  }

  public int misfitColumn() {
    return misfit;
  }

  public String misfitValue() {
    return misfitValue;
  }

  public int seen(int column) {
    return seen[column];
  }

  /** Adds what {@link #toString} wrote to the evidence of each column. */
  public static void merge(String finding, int[] evidence) {
    String[] items = finding.substring(0, finding.indexOf(' ')).split(",", -1);
    for (int column = 0; column < evidence.length; column++) {
      evidence[column] |= Integer.parseInt(items[column]);
    }
  }

  /** A value that one of these findings could not fit into a column. */
  public static Optional<String> misfitValue(List<String> findings, int column) {
    return findings.stream()
        .map(finding -> finding.split(" ", 3))
        .filter(parts -> Integer.parseInt(parts[1]) == column)
        .map(parts -> parts[2])
        .findFirst();
  }

  @Override
  public String toString() {
    return Arrays.stream(seen).mapToObj(Integer::toString).collect(Collectors.joining(","))
        + " "
        + misfit
        + " "
        + misfitValue;
  }
}
