package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.rows.Blob;
import dev.inlay.job.internal.run.JobRunner;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** What a job's splits share: large blobs, each stored once, and the classes of users' objects. */
final class PartCodec {
  private final Configuration conf;
  private final IdentityHashMap<Blob, Integer> stored = new IdentityHashMap<>();
  private final Set<Class<?>> classes = new LinkedHashSet<>();

  PartCodec(Configuration jobConf) {
    conf = jobConf;
  }

  /** The number by which a task can {@link #load} the blob. */
  int store(Blob blob) throws IOException {
    Integer number = stored.get(blob);
    if (number == null) {
      number = stored.size();
      Path file = path(number, conf);
      try (DataOutputStream out = file.getFileSystem(conf).create(file)) {
        TreeWriter.writeBytes(blob.bytes(), out);
      }
      stored.put(blob, number);
    }
    return number;
  }

  static Blob load(int number, Configuration conf) throws IOException {
    Path file = path(number, conf);
    try (DataInputStream in = file.getFileSystem(conf).open(file)) {
      return new Blob(TreeReader.readBytes(in));
    }
  }

  Set<Class<?>> classes() {
    return classes;
  }

  private static Path path(int number, Configuration conf) {
    return new Path(JobRunner.scratch(conf), "blob-" + number);
  }
}
