package dev.inlay.job;

/** Which of the rows that have the same index key stay. Null equals null here. */
public enum Keep {
  /** Every one. */
  ALL,
  /**
   * The earliest in input order. A row that the dataset already has is earlier than any new one.
   */
  FIRST,
  /** The latest in input order. */
  LAST
}
