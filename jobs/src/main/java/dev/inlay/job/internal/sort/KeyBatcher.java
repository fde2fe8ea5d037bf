package dev.inlay.job.internal.sort;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyedRecord;
import dev.inlay.internal.codec.KeyedRows;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gathers merged records into batches of whole keys. A key too large for one goes to disk. */
final class KeyBatcher implements RunMerger.Output, Closeable {
  private static final int BATCH_BYTES = 512 << 10;

  private final KeyedRows batch;
  private final long memory;
  private final SpillFile.Disk disk;
  private final SortedSink sink;

  /** A record of the latest key. */
  private final ByteSink latest = new ByteSink();

  private int latestStart;
  private @Nullable SpillFile largeKey;

  KeyBatcher(KeyedRows batch, long memory, SpillFile.Disk disk, SortedSink sink) {
    this.batch = batch;
    this.memory = memory;
    this.disk = disk;
    this.sink = sink;
  }

  @Override
  public void add(byte[] bytes, int record) throws IOException {
    if (latest.size() == 0 || KeyedRecord.compareKeys(bytes, record, latest.array(), 0) != 0) {
      if (largeKey != null || batch.byteCount() >= Math.min(BATCH_BYTES, memory / 4)) {
        flush();
      }
      latest.clear();
      latest.put(bytes, record, KeyedRecord.rowStart(bytes, record) - record);
      latestStart = batch.count();
    }
    if (largeKey != null) {
      largeKey.add(bytes, record);
      return;
    }
    batch.addAll(bytes, record, KeyedRecord.end(bytes, record));
    if (batch.byteCount() + (long) batch.count() * Integer.BYTES > memory) {
      sink.write(batch, latestStart);
      largeKey = new SpillFile(disk);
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
