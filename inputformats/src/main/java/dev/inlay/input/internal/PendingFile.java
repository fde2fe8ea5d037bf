package dev.inlay.input.internal;

import dev.inlay.internal.text.PathText;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file that appears whole or not at all. Several attempts may write it at once, provided that
 * they write the same.
 */
final class PendingFile implements Closeable {
  private final FileSystem fs;
  private final Path target;
  private final Path temporary;
  private final DataOutputStream out;
  private boolean renamed;

  PendingFile(Path target, Configuration conf) throws IOException {
    this.target = target;
    fs = FileSystems.of(target, conf);
    temporary = new Path(target.getParent(), "." + UUID.randomUUID());
    out = new DataOutputStream(new BufferedOutputStream(FileSystems.create(fs, temporary)));
  }

  DataOutputStream out() {
    return out;
  }

  void publish() throws IOException {
    publishAs(target);
  }

  /** Publishes under a name that was not known at the start. */
  void publishAs(Path file) throws IOException {
    out.close();
    renamed = fs.rename(temporary, file);
    if (!renamed && !fs.exists(file)) {
      throw new IOException("Could not write " + PathText.of(file) + ".");
    }
  }

  /** Discards what was not published. */
  @Override
  public void close() throws IOException {
    try {
      out.close();
    } finally {
      if (!renamed) {
        fs.delete(temporary, false);
      }
    }
  }
}
