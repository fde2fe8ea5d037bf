package dev.inlay.input;

/** The Hadoop counters of {@link TupleInputFormat}. */
public enum InputCounter {
  /** Good and bad records. Rows outside a key range are not counted. */
  READ,
  /** Bad records that {@link DataPolicy#CONTROLLED} set aside. */
  REJECTED,
  /** Bad records that {@link DataPolicy#LENIENT} passed over. */
  SKIPPED,
  /** Good records that a condition dropped. Those that statistics ruled out are not even read. */
  FILTERED,
  /** Timestamps whose nanoseconds were cut, for a table that has none. */
  VALUES_CUT
}
