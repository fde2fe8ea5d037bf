package dev.inlay.job.internal.run;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.mapreduce.JobID;
import org.jspecify.annotations.Nullable;

/** What a client and the tasks that run in its own process can tell each other directly. */
final class LocalTasks {
  // Jobs go by name: a client and its tasks hold ids of different classes, which are never equal.
  private static final Map<Thread, String> AT_WORK = new HashMap<>();
  private static final Set<String> STOPPED = new HashSet<>();

  /** Failures that could not be written down, as on a full disk. */
  private static final Map<String, Failure> UNREPORTED = new HashMap<>();

  private LocalTasks() {}

  /** Notes that this thread works for a job; false if the job has been stopped. */
  static synchronized boolean enter(JobID job) {
    AT_WORK.put(Thread.currentThread(), job.toString());
    return !STOPPED.contains(job.toString());
  }

  static synchronized void leave() {
    AT_WORK.remove(Thread.currentThread());
  }

  /** Interrupts the job's tasks that are at work, and makes the others do nothing. */
  static synchronized void stop(JobID job) {
    STOPPED.add(job.toString());
    AT_WORK.forEach(
        (thread, employer) -> {
          if (employer.equals(job.toString())) {
            thread.interrupt();
          }
        });
  }

  static synchronized void keep(JobID job, Failure failure) {
    UNREPORTED.putIfAbsent(job.toString(), failure);
  }

  /** Forgets a job that has ended, and returns a failure that was kept for it. */
  static synchronized @Nullable Failure forget(JobID job) {
    STOPPED.remove(job.toString());
    return UNREPORTED.remove(job.toString());
  }
}
