package dev.inlay.job.internal.sort;

import dev.inlay.internal.codec.KeyedRows;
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

  private final KeyedRows rows = new KeyedRows();
  private final RadixSorter sorter = new RadixSorter();
  private final List<SpillFile> runs = new ArrayList<>();
  private final long rowMemory;
  private final SpillFile.Disk disk;
  private long spilledRows;

  /** Holds about {@code memory} bytes at most, and spills to files in a local folder. */
  public RangeSorter(long memory, Path folder, Progressable task) {
    // An array that grows by half exists twice for a moment.
    this.rowMemory = memory * 2 / 5;
    this.disk = new SpillFile.Disk(folder, task);
  }

  /** Adds records that lie end to end. */
  public void add(byte[] block, int length) throws IOException {
    rows.addAll(block, 0, length);
    if (rows.byteCount() + (long) rows.count() * RadixSorter.BYTES_PER_ROW > rowMemory) {
      spill();
    }
  }

  /** Passes on the range's rows in order, and starts the next range. */
  public void drainTo(SortedSink sink) throws IOException {
    if (runs.isEmpty()) {
      sorter.sort(rows);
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
    sorter.sort(rows);
    SpillFile run = new SpillFile(disk);
    runs.add(run);
    run.add(rows, 0, rows.count());
    run.seal();
    spilledRows += rows.count();
    rows.clear();
  }

  /** Only neighbours are merged, so that ties keep their order. */
  private void mergeDownToOnePass() throws IOException {
    int block = runs.stream().mapToInt(SpillFile::largestBlock).max().orElse(0);
    long affordable = rowMemory / (block + SpillFile.BLOCK_BYTES);
    int width = (int) Math.max(2, Math.min(MOST_RUNS_AT_ONCE, affordable));
    for (int first = 0; runs.size() > width; first++) {
      if (first + 2 > runs.size()) {
        first = 0;
      }
      SpillFile merged = new SpillFile(disk);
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
