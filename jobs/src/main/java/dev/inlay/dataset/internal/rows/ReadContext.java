package dev.inlay.dataset.internal.rows;

import dev.inlay.input.internal.rows.ReaderFactory;
import dev.inlay.internal.fs.Pulse;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** What the sources of one task, or of one reader in the client, share. Not thread-safe. */
public final class ReadContext {
  /** Set in a job that needs only a sample of the rows. */
  public static final String SAMPLING = "inlay.dataset.sampling";

  private static final int ROWS_BETWEEN_SIGNS_OF_LIFE = 1 << 14;

  private final TaskAttemptContext task;
  private final Map<String, Object> unpacked = new HashMap<>();
  private final IdentityHashMap<Blob, ReaderFactory> readers = new IdentityHashMap<>();
  private int rows;

  public ReadContext(TaskAttemptContext task) {
    this.task = task;
    Pulse.reportTo(task);
  }

  public static ReadContext inClient(Configuration conf) {
    return new ReadContext(new TaskAttemptContextImpl(conf, new TaskAttemptID()));
  }

  TaskAttemptContext task() {
    return task;
  }

  Configuration conf() {
    return task.getConfiguration();
  }

  /** A user's object, which is deserialized once for all partitions. */
  <T> T unpack(SerializedValue serialized, Class<T> type) throws IOException {
    Object value = unpacked.get(serialized.id());
    if (value == null) {
      value = serialized.unpack(conf().getClassLoader());
      unpacked.put(serialized.id(), value);
    }
    return type.cast(value);
  }

  /** A scan's readers, which are decoded once for all of its splits. */
  ReaderFactory readers(Blob encoded) throws IOException {
    ReaderFactory decoded = readers.get(encoded);
    if (decoded == null) {
      decoded =
          ReaderFactory.read(
              new DataInputStream(new ByteArrayInputStream(encoded.bytes())), conf());
      readers.put(encoded, decoded);
    }
    return decoded;
  }

  /** Hadoop would take a long run of rows that come to nothing for a hang. */
  public void countRow() throws InterruptedIOException {
    if (++rows % ROWS_BETWEEN_SIGNS_OF_LIFE == 0) {
      task.progress();
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException("The task was stopped.");
      }
    }
  }
}
