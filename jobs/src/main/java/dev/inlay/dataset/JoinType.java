package dev.inlay.dataset;

/** Which rows without a partner a join keeps, with nulls for the other side's columns. */
public enum JoinType {
  /** None. */
  INNER,
  /** Those of the left side. */
  LEFT,
  /** Those of both sides. */
  OUTER
}
