package dev.inlay.internal.fs;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A file that appears whole or not at all. Several attempts may write it at once, provided that
 * they write the same.
 */
public final class PendingFile implements Closeable {
  private final Store store;
  private final Path target;
  private final Path temporary;
  private final DataOutputStream out;
  private boolean renamed;

  public PendingFile(Path target, Configuration conf) throws IOException {
    this.target = target;
    store = Store.of(target, conf);
    temporary = new Path(target.getParent(), "." + UUID.randomUUID());
    out = new DataOutputStream(new BufferedOutputStream(store.create(temporary)));
  }

  public DataOutputStream out() {
    return out;
  }

  public void publish() throws IOException {
    publishAs(target);
  }

  /** Publishes under a name that was not known at the start. */
  public void publishAs(Path file) throws IOException {
    out.close();
    try {
      store.move(temporary, file);
      renamed = true;
    } catch (IOException e) {
      if (!store.exists(file)) {
        throw e;
      }
    }
  }

  /** Discards what was not published. */
  @Override
  public void close() throws IOException {
    try {
      out.close();
    } finally {
      if (!renamed) {
        store.tryDelete(temporary);
      }
    }
  }
}
