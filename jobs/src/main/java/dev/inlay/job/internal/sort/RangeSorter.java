package dev.inlay.job.internal.sort;

import dev.inlay.internal.batch.KeyedRows;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.Progressable;

/**
 * Sorts one range of rows after another, keeping ties in the order that they came. A range that
 * outgrows memory is sorted in runs on disk and merged.
 */
public final class RangeSorter implements Closeable {
  private static final int MOST_RUNS_AT_ONCE = 128;

  private final KeyedRows rows;
  private final RadixSorter sorter;
  private final List<SpillFile> runs = new ArrayList<>();
  private final long rowMemory;
  private final SpillFile.Disk disk;
  private long spilledRows;

  /** Holds about {@code memory} bytes at most, and spills to files in a local folder. */
  public RangeSorter(KeyedRows rows, long memory, Path folder, Progressable task) {
    this.rows = rows;
    sorter = new RadixSorter(rows);
    // An array that grows by half exists twice for a moment.
    this.rowMemory = memory * 2 / 5;
    this.disk = new SpillFile.Disk(folder, task);
  }

  /** Adds the rows of one of the {@code Blocks}. */
  public void add(byte[] block) throws IOException {
    rows.addBlock(block);
    if (rows.byteCount() + (long) rows.count() * RadixSorter.BYTES_PER_ROW > rowMemory) {
      spill();
    }
  }

  /** Passes on the range's rows in order, and starts the next range. */
  public void drainTo(SortedSink sink) throws IOException {
    if (runs.isEmpty()) {
      sorter.sort();
      sink.write(rows, rows.count());
      rows.clear();
      return;
    }
    spill();
    mergeDownToOnePass();
    try (KeyBatcher batcher = new KeyBatcher(rows, rowMemory / 2, disk, sink)) {
      RunMerger.merge(runs, batcher);
      batcher.flush();
    }
    close();
  }

  /** How many rows have not fitted in memory so far. */
  public long spilledRows() {
    return spilledRows;
  }

  private void spill() throws IOException {
    sorter.sort();
    SpillFile run = new SpillFile(disk, rows);
    runs.add(run);
    run.add(rows, 0, rows.count());
    run.seal();
    spilledRows += rows.count();
    rows.clear();
  }

  /** Only neighbours are merged, so that ties keep their order. */
  private void mergeDownToOnePass() throws IOException {
    long affordable = rowMemory / runs.stream().mapToLong(SpillFile::cursorBytes).max().orElse(1);
    int width = (int) Math.max(2, Math.min(MOST_RUNS_AT_ONCE, affordable));
    for (int first = 0; runs.size() > width; first++) {
      if (first + 2 > runs.size()) {
        first = 0;
      }
      SpillFile merged = new SpillFile(disk, rows);
      runs.add(first, merged);
      List<SpillFile> group = runs.subList(first + 1, Math.min(runs.size(), first + 1 + width));
      RunMerger.merge(group, merged::add);
      merged.seal();
      group.forEach(IOUtils::closeStream);
      group.clear();
    }
  }

  @Override
  public void close() {
    runs.forEach(IOUtils::closeStream);
    runs.clear();
  }
}
