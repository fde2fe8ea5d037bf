package dev.inlay.job.internal.run;

/** The Hadoop counters of Inlay's own jobs. */
public enum JobCounter {
  /** Tasks that ended early, for a fault in the data or because another task had met one. */
  STOPPED_TASKS,
  /** Rows that mappers took in. Hadoop's own counter has their batches. */
  ROWS_MAPPED,
  /** New rows that lost to another of their key. */
  ROWS_SUPERSEDED,
  /** A dataset's own rows that did. */
  ROWS_REPLACED,
  /** Empty strings in a partition column, which became null. */
  BLANK_PARTITION_VALUES,
  /** Rows that a reducer sorted on disk. */
  SPILLED_ROWS,
  /** The files that the row limit alone called for, summed over the reducers. */
  FILES_NEEDED,
  /** Stages that an earlier run had finished. */
  STAGES_REUSED
}
