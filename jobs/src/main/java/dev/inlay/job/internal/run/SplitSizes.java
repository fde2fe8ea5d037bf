package dev.inlay.job.internal.run;

import dev.inlay.job.internal.cluster.Capacity;
import dev.inlay.job.internal.local.LocalRunner;
import org.apache.hadoop.conf.Configuration;

/** How much input one map task gets. */
public final class SplitSizes {
  private static final long MIB = 1 << 20;

  private SplitSizes() {}

  /**
   * For tasks that feed a shuffle: enough of them that the cores finish together. On a cluster a
   * split is about one block, and {@link SplitRun} gives a task several.
   */
  public static long forShuffle(long inputBytes, Configuration conf) {
    return LocalRunner.isLocal(conf) ? evenly(inputBytes, 4 * MIB, 64 * MIB, conf) : 128 * MIB;
  }

  /** For tasks that write files of their own: few, as each ends with a short file. */
  public static long forFiles(long inputBytes, Configuration conf) {
    return LocalRunner.isLocal(conf)
        ? evenly(inputBytes, 16 * MIB, 1024 * MIB, conf)
        : inputBytes / Capacity.tasksFor(inputBytes, 512 * MIB, conf) + 1;
  }

  private static long evenly(long bytes, long least, long most, Configuration conf) {
    int threads = LocalRunner.threads(conf);
    long rounds = 1 + bytes / (most * threads);
    return Math.max(least, bytes / (rounds * threads) + 1);
  }
}
