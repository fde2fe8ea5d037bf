package dev.inlay.job.internal.shuffle;

import dev.inlay.internal.memory.TaskMemory;
import dev.inlay.job.internal.local.LocalRunner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Sets a job up to shuffle blocks of rows. */
public final class BlockShuffle {
  /** False makes the local runner sort and merge blocks as a cluster does. */
  public static final String DIRECT = "inlay.shuffle.direct";

  private BlockShuffle() {}

  /** {@code expectedBytes} of rows will come from so many splits, in {@code ranges} ranges. */
  public static void install(Job job, int reducers, int ranges, int splits, long expectedBytes) {
    job.setMapOutputKeyClass(BlockKey.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setSortComparatorClass(BlockKey.Order.class);
    job.setPartitionerClass(BlockKey.Router.class);
    job.setNumReduceTasks(reducers);
    Configuration conf = job.getConfiguration();
    if (!LocalRunner.isLocal(conf)) {
      return;
    }
    long memory = TaskMemory.of(conf);
    long blocks = expectedBytes / BlockWriter.blockBytes(memory, ranges) + (long) splits * ranges;
    if (conf.getBoolean(DIRECT, true) && blocks * BlockIndex.MEMORY_PER_BLOCK < memory / 4) {
      conf.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, DirectCollector.class.getName());
      conf.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, DirectFetcher.class.getName());
    } else {
      // Hadoop sizes these for a task that has the heap to itself.
      long sortMegabytes = Math.min(conf.getLong(MRJobConfig.IO_SORT_MB, 100), (memory / 2) >> 20);
      conf.setLong(MRJobConfig.IO_SORT_MB, Math.max(1, sortMegabytes));
      conf.setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, memory);
    }
  }
}
