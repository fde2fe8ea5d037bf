package dev.inlay.asset;

/** Which of the assets that a build needs are computed again. */
public enum Rebuild {
  /** Those whose definition, inputs or files have changed. */
  CHANGED,
  /** Every one. */
  ALL
}
