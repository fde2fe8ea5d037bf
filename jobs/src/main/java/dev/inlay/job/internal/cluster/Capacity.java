package dev.inlay.job.internal.cluster;

import dev.inlay.error.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.QueueConfigurations;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** How many of a job's tasks its queue can run at once. */
public final class Capacity {
  private static final String TASKS = "inlay.cluster.tasks";

  /**
   * A container takes seconds to start and to compile, so a task gets up to about half a minute of
   * work. More would make a retry dear.
   */
  private static final long MOST_TASK_BYTES = 2L << 30;

  private Capacity() {}

  /**
   * Asks YARN, unless the configuration says. What other jobs use now does not count, so a rerun
   * gives the same files.
   */
  public static void measure(Configuration conf) throws IOException {
    if (conf.get(TASKS) != null) {
      return;
    }
    JobConf job = new JobConf(conf);
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(conf);
      yarn.start();
      conf.setInt(
          TASKS,
          tasks(
              yarn.getNodeReports(NodeState.RUNNING).stream()
                  .map(NodeReport::getCapability)
                  .toList(),
              share(yarn.getQueueInfo(job.getQueueName())),
              job));
    } catch (YarnException refused) {
      LoggerFactory.getLogger(Capacity.class).info("YARN does not tell its size.", refused);
    }
  }

  static int tasks(List<Resource> nodes, double share, JobConf job) {
    long memory =
        Math.max(job.getMemoryRequired(TaskType.MAP), job.getMemoryRequired(TaskType.REDUCE));
    int cores = Math.max(1, job.getInt(MRJobConfig.MAP_CPU_VCORES, 1));
    long master = job.getLong(MRJobConfig.MR_AM_VMEM_MB, MRJobConfig.DEFAULT_MR_AM_VMEM_MB);
    long tasks = 0;
    for (Resource node : nodes) {
      // One node has the application master too, which hardly uses its core.
      tasks +=
          Math.min(
              Math.max(0, node.getMemorySize() - master) / memory, node.getVirtualCores() / cores);
      master = 0;
    }
    long limit = job.getLong(MRJobConfig.JOB_RUNNING_MAP_LIMIT, 0);
    return (int)
        Math.max(1, Math.min(limit > 0 ? limit : tasks, Math.round(share * (double) tasks)));
  }

  /** The queue's guaranteed part of the cluster, or all of it if the scheduler names none. */
  private static double share(@Nullable QueueInfo queue) {
    Map<String, QueueConfigurations> byLabel =
        queue == null ? null : queue.getQueueConfigurations();
    QueueConfigurations unlabelled = byLabel == null ? null : byLabel.get("");
    return unlabelled == null || !(unlabelled.getAbsoluteCapacity() > 0)
        ? 1
        : unlabelled.getAbsoluteCapacity();
  }

  /**
   * How many tasks should share so many bytes: whole rounds of what the queue runs at once, unless
   * that would give a task fewer than the least bytes.
   */
  public static int tasksFor(long bytes, long leastBytes, Configuration conf) {
    long atOnce = conf.getLong(TASKS, Long.MAX_VALUE / MOST_TASK_BYTES);
    if (atOnce < 1) {
      throw new UsageException(TASKS + " has to be at least 1.");
    }
    long rounds = 1 + (bytes - 1) / MOST_TASK_BYTES / atOnce;
    return (int) Math.max(1, Math.min(rounds * atOnce, 1 + (bytes - 1) / leastBytes));
  }
}
