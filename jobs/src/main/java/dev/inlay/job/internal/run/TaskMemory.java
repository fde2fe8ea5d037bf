package dev.inlay.job.internal.run;

import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.job.internal.local.LocalRunner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** How much of the heap one task's buffers may take. */
public final class TaskMemory {
  /** Overrides the share of the heap. */
  public static final String KEY = "inlay.task.memory";

  /** Beyond this, larger buffers no longer make a task faster. */
  private static final long MOST = 1L << 30;

  private TaskMemory() {}

  public static long of(Configuration conf) {
    String chosen = conf.get(KEY);
    int tasks = LocalRunner.isLocal(conf) ? LocalRunner.threads(conf) : 1;
    // Half, because the collector needs room, and its old generation is only part of the heap.
    long share = (Runtime.getRuntime().maxMemory() - sortBuffer(conf)) / 2 / tasks;
    return Math.min(MOST, chosen == null ? share : ByteSizes.parse(chosen));
  }

  /** What Hadoop has taken of a mapper's heap. On the local runner it is made to fit instead. */
  private static long sortBuffer(Configuration conf) {
    boolean feedsShuffle =
        conf.getBoolean(MRJobConfig.TASK_ISMAP, false)
            && conf.getInt(MRJobConfig.NUM_REDUCES, 0) > 0;
    return feedsShuffle && !LocalRunner.isLocal(conf)
        ? conf.getLong(MRJobConfig.IO_SORT_MB, 100) << 20
        : 0;
  }
}
