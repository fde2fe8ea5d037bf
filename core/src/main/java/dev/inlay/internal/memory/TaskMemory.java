package dev.inlay.internal.memory;

import dev.inlay.internal.conf.ByteSizes;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Shares out the heap. Tasks that run at once get equal shares, each in two parts. <em>Buffers</em>
 * work at any size: shuffle blocks, the sort, a row group. <em>Room</em> is for what the data
 * dictates, such as a long row or many columns, and is taken through {@link Claims}. A job whose
 * tasks need more room runs with smaller buffers and fewer tasks.
 */
public final class TaskMemory {
  /** Overrides the size of the buffers. */
  public static final String KEY = "inlay.task.memory";

  /** How many tasks share this process. Only the local runner sets it. */
  private static final String TASKS = "inlay.job.tasks-at-once";

  /** The room that each task is known to need. */
  private static final String ROOM = "inlay.job.task-room";

  private static final long MIB = 1 << 20;

  /** Beyond this, larger buffers no longer make a task faster. */
  private static final long MOST_BUFFERS = 1024 * MIB;

  /** A further task is not worth running with less. */
  private static final long USEFUL_BUFFERS = 16 * MIB;

  private static final long LEAST_BUFFERS = 4 * MIB;
  private static final long LEAST_ROOM = 8 * MIB;

  /** What Hadoop and the client hold before any task starts. */
  private static final long RESIDENT = 16 * MIB;

  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /** A quarter is left to the collector, whose old generation is only part of the heap. */
  private static final long USABLE = HEAP / 4 * 3 - RESIDENT;

  private TaskMemory() {}

  /** What one task's buffers may take. */
  public static long of(Configuration conf) {
    String chosen = conf.get(KEY);
    if (chosen != null) {
      return Math.min(MOST_BUFFERS, ByteSizes.parse(chosen));
    }
    long half = (HEAP - sortBuffer(conf)) / 2 / conf.getInt(TASKS, 1);
    long left = share(conf) - neededRoom(conf);
    return Math.max(LEAST_BUFFERS, Math.min(MOST_BUFFERS, Math.min(half, left)));
  }

  /** How many tasks this process can hold at once; at least one. */
  public static int affordableTasks(Configuration conf) {
    long buffers = conf.get(KEY) == null ? USEFUL_BUFFERS : of(conf);
    return (int) Math.max(1, USABLE / (buffers + neededRoom(conf)));
  }

  /** Says that so many tasks will run in this process at once. */
  public static void shareAmong(int tasks, Configuration conf) {
    conf.setInt(TASKS, tasks);
  }

  /** Gives each task at least this much room, as far as a heap has it. */
  public static void reserve(long room, Configuration conf) {
    conf.setLong(ROOM, Math.max(room, neededRoom(conf)));
  }

  /** As {@link #reserve}, for a guess in this process, which leaves the buffers a useful size. */
  public static void reserveIfSpare(long room, Configuration conf) {
    reserve(Math.min(room, USABLE / 4 * 3), conf);
  }

  /** Gives each task so much more room. */
  public static void reserveMore(long room, Configuration conf) {
    reserve(neededRoom(conf) + room, conf);
  }

  /** What a task may claim. */
  static long room(Configuration conf) {
    return Math.min(mostRoom(conf), Math.max(neededRoom(conf), share(conf) - of(conf)));
  }

  /** What a task could claim if it ran alone, with the least of buffers. */
  static long mostRoom(Configuration conf) {
    return Math.max(LEAST_ROOM, mostRoom() - sortBuffer(conf));
  }

  static long mostRoom() {
    return Math.max(LEAST_ROOM, USABLE - LEAST_BUFFERS);
  }

  /** The {@code -Xmx} that has this much room. The JVM keeps up to a ninth of it back. */
  static long heapFor(long room) {
    return (room + LEAST_BUFFERS + RESIDENT) / 2 * 3;
  }

  private static long neededRoom(Configuration conf) {
    return conf.getLong(ROOM, LEAST_ROOM);
  }

  private static long share(Configuration conf) {
    return (USABLE - sortBuffer(conf)) / conf.getInt(TASKS, 1);
  }

  static boolean isInContainer(Configuration conf) {
    return conf.get(MRConfig.FRAMEWORK_NAME, "").equals(MRConfig.YARN_FRAMEWORK_NAME);
  }

  /** What Hadoop has taken of a mapper's heap. On the local runner it is made to fit instead. */
  static long sortBuffer(Configuration conf) {
    boolean feedsShuffle =
        conf.getBoolean(MRJobConfig.TASK_ISMAP, false)
            && conf.getInt(MRJobConfig.NUM_REDUCES, 0) > 0;
    return feedsShuffle && isInContainer(conf)
        ? conf.getLong(MRJobConfig.IO_SORT_MB, 100) * MIB
        : 0;
  }
}
