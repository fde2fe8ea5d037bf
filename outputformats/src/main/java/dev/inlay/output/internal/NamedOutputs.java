package dev.inlay.output.internal;

import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Target;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * What MultipleOutputs writes beside a dataset. Its formats know nothing of the job's committer,
 * and write where a FileOutputCommitter would look, so the files are taken from there.
 */
final class NamedOutputs {
  private final Store store;
  private final Target target;

  NamedOutputs(Target target) {
    this.store = target.store();
    this.target = target;
  }

  boolean wereWrittenBy(TaskAttemptContext attempt) throws IOException {
    return store.exists(pending(attempt));
  }

  /** Moves an attempt's files in with the rest of its work. */
  void takeInto(Path attemptFolder, TaskAttemptContext attempt) throws IOException {
    store.makeFolder(attemptFolder);
    store.move(pending(attempt), new Path(attemptFolder, Target.NAMED));
  }

  /** Deletes what a job's other attempts left, and the folders that they needed. */
  void clearPending(JobID job) throws IOException {
    Path root = target.child(FileOutputCommitter.PENDING_DIR_NAME);
    for (Path master : store.list(root)) {
      Path attempts = new Path(master, FileOutputCommitter.PENDING_DIR_NAME);
      for (Path attempt : store.list(attempts)) {
        if (TaskAttemptID.forName(attempt.getName()).getJobID().equals(job)) {
          store.delete(attempt);
        }
      }
      store.tryDeleteEmpty(attempts);
      store.tryDeleteEmpty(master);
    }
    store.tryDeleteEmpty(root);
  }

  /** Gathers the files of the committed attempts into one folder, and says if there are any. */
  boolean gather(List<Path> attemptFolders, Path folder) throws IOException {
    for (Path attempt : attemptFolders) {
      merge(new Path(attempt, Target.NAMED), folder);
    }
    return store.exists(folder);
  }

  void publish(Path gathered) throws IOException {
    store.deleteChecksumsBelow(gathered);
    merge(gathered, target.child(Target.NAMED));
  }

  private void merge(Path from, Path to) throws IOException {
    for (Path entry : store.list(from)) {
      store.makeFolder(to);
      Path destination = Store.child(to, entry.getName());
      if (store.fileSystem().getFileStatus(entry).isDirectory()) {
        merge(entry, destination);
      } else {
        store.move(entry, destination);
      }
    }
  }

  private Path pending(TaskAttemptContext attempt) {
    return FileOutputCommitter.getTaskAttemptPath(attempt, target.path());
  }
}
