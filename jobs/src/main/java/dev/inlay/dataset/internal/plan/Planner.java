package dev.inlay.dataset.internal.plan;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.job.WriteOptions;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/** Runs the jobs that steps ask for, or only foresees them. Each reason completes "a job to". */
public interface Planner {
  /** Partitions of these columns of an input. */
  Partitioning read(ScanPlan input, List<String> columns) throws IOException;

  /** Sorts by the layout's index into scratch files, which keep the options' limits. */
  Partitioning shuffle(Partitioning layout, WriteOptions options, String reason) throws IOException;

  /** Writes each part that has rows to a scratch file. */
  Partitioning store(Partitioning layout, String reason) throws IOException;

  /** Finds sizes, bounds and order, and drops the parts that prove empty. */
  Partitioning measure(Partitioning layout) throws IOException;

  /** Whether parts are real, rather than stand-ins for what a job would give. */
  boolean isExact();

  /** A line of the plan. */
  default void note(Supplier<String> line) {}

  default void warn(String message) {}
}
