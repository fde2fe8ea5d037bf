package dev.inlay.job;

/** What an incremental import does with a loaded file whose size or time has changed since. */
public enum OnChange {
  /** Refuses the import. */
  FAIL,
  /** Passes over the file, with a warning. */
  SKIP,
  /** Loads all of it again. Its earlier rows stay, unless {@link Keep#LAST} replaces them. */
  LOAD
}
