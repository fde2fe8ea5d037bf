package dev.inlay.dataset;

import dev.inlay.error.UsageException;
import dev.inlay.job.internal.local.LocalRunner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** How many tasks of a job run at once. */
public final class Parallelism {
  private final int tasks;
  private final int sparedCores;

  private Parallelism(int tasks, int sparedCores) {
    this.tasks = tasks;
    this.sparedCores = sparedCores;
  }

  /** One for each core of this machine, or as many as a cluster grants. */
  public static Parallelism allCores() {
    return allBut(0);
  }

  /** So many, on this machine or on a cluster. */
  public static Parallelism of(int tasks) {
    if (tasks < 1) {
      throw new UsageException("At least one task has to run, not " + tasks + ".");
    }
    return new Parallelism(tasks, 0);
  }

  /** As {@link #allCores}, but leaves so many cores of this machine free, if it has more. */
  public static Parallelism allBut(int cores) {
    if (cores < 0) {
      throw new UsageException("The number of cores to leave free cannot be " + cores + ".");
    }
    return new Parallelism(0, cores);
  }

  void applyTo(Configuration conf) {
    int free = Math.max(1, Runtime.getRuntime().availableProcessors() - sparedCores);
    conf.setInt(LocalRunner.THREADS, tasks > 0 ? tasks : free);
    // To Hadoop too, 0 is no limit.
    conf.setInt(MRJobConfig.JOB_RUNNING_MAP_LIMIT, tasks);
    conf.setInt(MRJobConfig.JOB_RUNNING_REDUCE_LIMIT, tasks);
  }
}
