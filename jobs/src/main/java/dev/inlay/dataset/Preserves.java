package dev.inlay.dataset;

/** What a {@link PartitionFunction} leaves as it was. Reading its rows checks the claim. */
public enum Preserves {
  /** Nothing is claimed. */
  NONE,
  /** Each partition keeps its number of rows. */
  SIZES,
  /** Each partition's keys stay within its bounds. */
  BOUNDS,
  /** Both sizes and bounds. */
  ALL
}
