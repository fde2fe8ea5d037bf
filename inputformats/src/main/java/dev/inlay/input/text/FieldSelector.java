package dev.inlay.input.text;

import dev.inlay.error.UsageException;
import java.util.Arrays;

/** The fields of a record to read, by position from 0 and in the order of the schema. */
public final class FieldSelector {
  /** Selects every field. */
  public static final FieldSelector NONE = new FieldSelector();

  private final int[] positions;

  /** Selects these fields; with none, every field. */
  public FieldSelector(int... positions) {
    if (Arrays.stream(positions).anyMatch(position -> position < 0)) {
      throw new UsageException(
          "Fields count from 0, so " + Arrays.toString(positions) + " cannot be selected.");
    }
    this.positions = positions.clone();
  }

  int[] positions() {
    return positions;
  }

  @Override
  public String toString() {
    return Arrays.toString(positions);
  }
}
