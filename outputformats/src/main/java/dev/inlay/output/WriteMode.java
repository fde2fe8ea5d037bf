package dev.inlay.output;

/** What a write does about output that is already there. */
public enum WriteMode {
  /** Refuses it. An empty folder does not count. */
  CREATE,
  /** Replaces a dataset, export or catalog, and refuses any other folder that is not empty. */
  OVERWRITE,
  /** Adds to a dataset with the same columns and index, or creates one if there is none. */
  APPEND
}
