package dev.inlay.internal.fs;

import java.lang.ref.WeakReference;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * The signs of life of the task on this thread. YARN kills a task that reports nothing for ten
 * minutes, and a reader may work for longer without giving a row. So every read of bytes is
 * reported, from below the formats, which need know nothing of it. No timer does it: a task that
 * hangs is still killed.
 */
public final class Pulse {
  /** Weak, so that a thread which outlives its task does not keep it. */
  private static final ThreadLocal<WeakReference<Progressable>> TASK =
      ThreadLocal.withInitial(() -> new WeakReference<>(null));

  private Pulse() {}

  /**
   * What this thread opens from now on reports to the task, for as long as the caller holds that.
   */
  public static void reportTo(Progressable task) {
    TASK.set(new WeakReference<>(task));
  }

  /** Reports work that reads no bytes. */
  public static void beat() {
    Progressable task = task();
    if (task != null) {
      task.progress();
    }
  }

  /** The same stream, which reports each read on whichever thread it is made. */
  static FSDataInputStream watch(FSDataInputStream in) {
    Progressable task = task();
    return task == null ? in : new FSDataInputStream(new ReportingStream(in, task));
  }

  private static @Nullable Progressable task() {
    return TASK.get().get();
  }
}
