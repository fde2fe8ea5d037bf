package dev.inlay.job.internal.run;

import dev.inlay.internal.fs.PendingFile;
import dev.inlay.internal.fs.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.jspecify.annotations.Nullable;

/**
 * The folder where a job's tasks leave their failures. Hadoop's local runner only logs a task's
 * exception, and YARN flattens it to text.
 */
final class FailureNotes {
  private final Path folder;
  private final Store store;

  FailureNotes(Configuration jobConf) throws IOException {
    folder = new Path(JobRunner.scratch(jobConf), "failures");
    store = Store.of(folder, jobConf);
  }

  void add(Failure failure, TaskAttemptID attempt) throws IOException {
    String name = failure.kind() + "-" + failure.order() + "-" + attempt;
    try (PendingFile file = new PendingFile(new Path(folder, name), store.conf())) {
      failure.write(file.out());
      file.publish();
    }
  }

  /** Each note's kind and order, from the names alone. */
  List<Failure> summaries() throws IOException {
    List<Failure> summaries = new ArrayList<>();
    for (Path note : notes()) {
      String[] parts = note.getName().split("-", -1);
      summaries.add(
          new Failure(Failure.Kind.valueOf(parts[0]), Long.parseLong(parts[1]), "", "", ""));
    }
    return summaries;
  }

  /** In input order. */
  List<Failure> all() throws IOException {
    List<Failure> failures = new ArrayList<>();
    for (Path note : notes()) {
      failures.add(read(note));
    }
    failures.sort(Comparator.comparingLong(Failure::order));
    return failures;
  }

  /** What this attempt noted, if anything. */
  @Nullable Failure of(TaskAttemptID attempt) throws IOException {
    for (Path note : notes()) {
      if (note.getName().endsWith("-" + attempt)) {
        return read(note);
      }
    }
    return null;
  }

  private Failure read(Path note) throws IOException {
    try (FSDataInputStream in = store.fileSystem().open(note)) {
      return Failure.read(in);
    }
  }

  private List<Path> notes() throws IOException {
    return store.list(folder).stream().filter(note -> !note.getName().startsWith(".")).toList();
  }
}
