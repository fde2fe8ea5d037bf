package dev.inlay.output.internal;

import dev.inlay.index.Key;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.dataset.DatasetLayout;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/**
 * The files of a job's tasks. Each attempt has a folder, and a task commits by replacing one small
 * file that names the attempt, so no data is renamed and exactly one attempt counts.
 */
final class TaskOutputs {
  private static final String RECORD = "_record_";
  private static final AtomicLong SEQUENCE = new AtomicLong();

  private record Recorded(long order, TaskAttemptID attempt, long sequence, Path folder) {}

  private final Store store;
  private final Path attempts;
  private final Path committed;

  TaskOutputs(Store store, Path root) {
    this.store = store;
    this.attempts = new Path(root, "attempts");
    this.committed = new Path(root, "committed");
  }

  Path folder(TaskAttemptID attempt) {
    return new Path(attempts, attempt.toString());
  }

  /** Keeps the list as a manifest whose index columns have no names. */
  void record(TaskAttemptID attempt, long order, List<Partition> partitions) throws IOException {
    int indexSize =
        partitions.stream()
            .flatMap(partition -> Stream.of(partition.lower(), partition.upper()))
            .filter(Objects::nonNull)
            .mapToInt(Key::size)
            .findAny()
            .orElse(1);
    Manifest manifest = Manifest.of(Collections.nCopies(indexSize, ""), partitions);
    Path folder = new Path(folder(attempt), RECORD + order + "_" + SEQUENCE.getAndIncrement());
    store.makeFolder(folder);
    store.write(new Path(folder, Manifest.FILE), DatasetLayout.toBytes(manifest));
  }

  boolean hasRecords(TaskAttemptID attempt) throws IOException {
    return !records(attempt).isEmpty();
  }

  void commit(TaskAttemptID attempt) throws IOException {
    if (hasRecords(attempt)) {
      Path draft = new Path(folder(attempt), "_commit");
      store.write(draft, name(attempt));
      store.makeFolder(committed);
      store.replace(draft, marker(attempt));
    }
  }

  /** An attempt that failed after it committed stays whole until another takes its place. */
  void abort(TaskAttemptID attempt) throws IOException {
    if (!store.holds(marker(attempt), name(attempt))) {
      store.delete(folder(attempt));
    }
  }

  List<TaskAttemptID> committedAttempts() throws IOException {
    List<TaskAttemptID> all = new ArrayList<>();
    for (Path marker : store.list(committed)) {
      all.add(TaskAttemptID.forName(new String(store.read(marker), StandardCharsets.UTF_8)));
    }
    return all;
  }

  List<StagedPartition> committedPartitions() throws IOException {
    List<Recorded> all = new ArrayList<>();
    for (TaskAttemptID attempt : committedAttempts()) {
      if (!all.addAll(records(attempt))) {
        throw new IOException(
            "The output of a finished task is gone from %s."
                .formatted(PathText.of(folder(attempt))));
      }
    }
    all.sort(
        Comparator.comparingLong(Recorded::order)
            .thenComparing(recorded -> recorded.attempt().getTaskID())
            .thenComparingLong(Recorded::sequence));
    List<StagedPartition> staged = new ArrayList<>();
    long bounds = 0;
    double read = 0;
    for (Recorded recorded : all) {
      for (Partition file : Manifest.read(store.fileSystem(), recorded.folder()).partitions()) {
        staged.add(new StagedPartition(new Path(folder(recorded.attempt()), file.file()), file));
        bounds += Footprint.ofBound(file.lower()) + Footprint.ofBound(file.upper());
      }
      Footprint.claimBounds(bounds, staged.size(), all.size() / ++read);
    }
    return staged;
  }

  private List<Recorded> records(TaskAttemptID attempt) throws IOException {
    List<Recorded> records = new ArrayList<>();
    for (Path entry : store.list(folder(attempt))) {
      if (entry.getName().startsWith(RECORD)) {
        String[] numbers = entry.getName().substring(RECORD.length()).split("_", -1);
        records.add(
            new Recorded(Long.parseLong(numbers[0]), attempt, Long.parseLong(numbers[1]), entry));
      }
    }
    return records;
  }

  private Path marker(TaskAttemptID attempt) {
    return new Path(committed, attempt.getTaskID().toString());
  }

  private static byte[] name(TaskAttemptID attempt) {
    return attempt.toString().getBytes(StandardCharsets.UTF_8);
  }
}
