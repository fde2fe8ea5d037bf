package dev.inlay.job.internal.run;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What Hadoop knows of a failure, for when a task was killed or never started. */
final class Diagnostics {
  private static final int EVENTS_PER_CALL = 10_000;
  private static final int LINES_FROM_EACH_END = 4;
  private static final int LONGEST_LINE = 300;
  private static final Pattern TIMESTAMP = Pattern.compile("\\[\\d{4}-[-\\d :.]+]");

  /** Stack frames and process trees are indented. */
  private static final Pattern NOISE =
      Pattern.compile(
          "\\s.*|(Dump of the process-tree|Last \\d+ bytes of|Container id:|Exit code:|Picked up|log4j:|SLF4J:).*|");

  private Diagnostics() {}

  /**
   * Why the attempt that ended a job on a cluster failed: by its note, or else by Hadoop's account.
   * Null if no attempt did, or the cluster no longer says.
   */
  static @Nullable Failure ofFatalAttempt(Job job, JobStatus status, FailureNotes notes) {
    try {
      TaskAttemptID attempt = fatalAttempt(job, status);
      if (attempt == null) {
        return null;
      }
      Failure noted = notes.of(attempt);
      if (noted != null) {
        return noted;
      }
      String account = String.join("\n", job.getTaskDiagnostics(attempt));
      String message = "The task %s failed. %s".formatted(attempt, brief(account));
      return new Failure(
          Failure.Kind.ACCIDENT, TaskGuard.AFTER_ALL_SPLITS, message.strip(), account, "");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return null;
    } catch (IOException e) {
      LoggerFactory.getLogger(Diagnostics.class).info("The job's tasks are not known.", e);
      return null;
    }
  }

  /**
   * The history server does not mark a task's last attempt, but the job's status names the task.
   */
  private static @Nullable TaskAttemptID fatalAttempt(Job job, JobStatus status)
      throws IOException, InterruptedException {
    String reason = String.valueOf(status.getFailureInfo());
    TaskAttemptID last = null;
    for (int from = 0; ; ) {
      TaskCompletionEvent[] events = job.getTaskCompletionEvents(from, EVENTS_PER_CALL);
      if (events.length == 0) {
        return last;
      }
      from += events.length;
      for (TaskCompletionEvent event : events) {
        boolean failed =
            event.getStatus() == TaskCompletionEvent.Status.FAILED
                || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED;
        if (failed && reason.contains(event.getTaskAttemptId().getTaskID().toString())) {
          last = event.getTaskAttemptId();
        }
      }
    }
  }

  /** YARN's verdict comes first in its account, and a program's last words at the end. */
  static String brief(String account) {
    List<String> lines =
        account
            .lines()
            .map(line -> TIMESTAMP.matcher(line).replaceAll(""))
            .filter(line -> !NOISE.matcher(line).matches())
            .map(String::strip)
            .distinct()
            .map(
                line ->
                    line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line)
            .collect(Collectors.toCollection(ArrayList::new));
    if (lines.size() > 2 * LINES_FROM_EACH_END) {
      lines.subList(LINES_FROM_EACH_END, lines.size() - LINES_FROM_EACH_END).clear();
      lines.add(LINES_FROM_EACH_END, "...");
    }
    return String.join("\n", lines);
  }
}
