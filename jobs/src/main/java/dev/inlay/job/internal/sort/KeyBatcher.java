package dev.inlay.job.internal.sort;

import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.codec.ByteSink;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gathers merged rows into batches of whole keys. A key too large for one goes to disk. */
final class KeyBatcher implements RunMerger.Output, Closeable {
  private static final int BATCH_BYTES = 512 << 10;

  private final KeyedRows batch;
  private final long memory;
  private final SpillFile.Disk disk;
  private final SortedSink sink;

  private final ByteSink latestKey = new ByteSink();

  private int latestStart;
  private @Nullable SpillFile largeKey;

  KeyBatcher(KeyedRows batch, long memory, SpillFile.Disk disk, SortedSink sink) {
    this.batch = batch;
    this.memory = memory;
    this.disk = disk;
    this.sink = sink;
  }

  @Override
  public void add(KeyedRows rows, int row) throws IOException {
    if (latestKey.size() == 0
        || rows.compareKey(row, latestKey.array(), 0, latestKey.size()) != 0) {
      if (largeKey != null || batch.byteCount() >= Math.min(BATCH_BYTES, memory / 4)) {
        flush();
      }
      rows.copyKey(row, latestKey);
      latestStart = batch.count();
    }
    if (largeKey != null) {
      largeKey.add(rows, row);
      return;
    }
    batch.add(rows, row);
    if (batch.byteCount() > memory) {
      sink.write(batch, latestStart);
      largeKey = new SpillFile(disk, batch);
      largeKey.add(batch, latestStart, batch.count());
      batch.clear();
    }
  }

  /** Passes on what is held. The latest key must be complete. */
  void flush() throws IOException {
    if (largeKey != null) {
      sink.writeKey(largeKey.seal());
      close();
    } else {
      sink.write(batch, batch.count());
      batch.clear();
    }
  }

  @Override
  public void close() throws IOException {
    if (largeKey != null) {
      largeKey.close();
      largeKey = null;
    }
  }
}
