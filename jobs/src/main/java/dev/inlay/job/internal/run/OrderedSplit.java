package dev.inlay.job.internal.run;

/** A split that knows its place in the input. Hadoop numbers its tasks by size instead. */
public interface OrderedSplit {
  /** From 0, with no gaps. */
  int ordinal();
}
