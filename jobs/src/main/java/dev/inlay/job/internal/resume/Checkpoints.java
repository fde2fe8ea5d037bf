package dev.inlay.job.internal.resume;

import dev.inlay.internal.fs.PendingFile;
import dev.inlay.internal.fs.Store;
import dev.inlay.job.internal.run.JobCounter;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Counters;

/**
 * A folder of stages. A stage counts as done once its note exists, and a note appears by a rename.
 * Nothing in it holds an absolute path, because the next run moves the folder.
 */
public final class Checkpoints {
  /** A stage's work, which writes into an empty folder. */
  public interface Work {
    Counters run(Path folder) throws IOException;
  }

  private final Path folder;
  private final Store store;
  private final Counters total = new Counters();

  public Checkpoints(Path folder, Configuration conf) throws IOException {
    this.folder = folder;
    store = Store.of(folder, conf);
  }

  public Path path(String name) {
    return new Path(folder, name);
  }

  /** Does the work unless an earlier run finished it, and adds its counters to the total. */
  public void ensure(String stage, Work work) throws IOException {
    Counters counters = new Counters();
    if (load(stage, counters)) {
      total.findCounter(JobCounter.STAGES_REUSED).increment(1);
    } else {
      delete(stage);
      counters = work.run(path(stage));
      store(stage, counters);
    }
    total.incrAllCounters(counters);
  }

  /** The counters of all stages so far, whichever run did them. */
  public Counters total() {
    return total;
  }

  public boolean isDone(String stage) throws IOException {
    return store.exists(note(stage));
  }

  /** Reads a stage's note, if it has one. */
  public boolean load(String stage, Writable note) throws IOException {
    if (!isDone(stage)) {
      return false;
    }
    try (FSDataInputStream in = store.fileSystem().open(note(stage))) {
      note.readFields(in);
    }
    return true;
  }

  public void store(String stage, Writable note) throws IOException {
    // Or a power cut could leave the note, and files that are cut short.
    if (store.exists(path(stage))) {
      store.syncAll(List.of(path(stage)));
    }
    try (PendingFile file = new PendingFile(note(stage), store.conf())) {
      note.write(file.out());
      file.publish();
    }
    store.sync(note(stage));
  }

  /** Deletes what a stage wrote. If it was done, it stays done. */
  public void delete(String stage) throws IOException {
    store.delete(path(stage));
  }

  public void deleteAll() throws IOException {
    store.delete(folder);
  }

  private Path note(String stage) {
    return path(stage + ".done");
  }
}
