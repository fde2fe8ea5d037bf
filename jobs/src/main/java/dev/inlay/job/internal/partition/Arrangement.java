package dev.inlay.job.internal.partition;

import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.fs.Store;
import dev.inlay.job.Keep;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.output.parquet.internal.Steering;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * What reducers do to sorted rows beside cutting them by the limits.
 *
 * @param marksNewRows whether the last column, which is not written, is true for a row that is not
 *     from the dataset itself. Only a key whose last row is new then loses rows.
 * @param steering the further columns that are not written, and the files' field ids
 */
public record Arrangement(Keep keep, Fences fences, boolean marksNewRows, Steering steering) {
  public Arrangement(Keep keep, Fences fences, boolean marksNewRows) {
    this(keep, fences, marksNewRows, Steering.NONE);
  }

  private static final String FILE = "inlay.job.arrangement";

  boolean isPlain() {
    return keep == Keep.ALL && fences.isEmpty();
  }

  void store(Configuration conf) throws IOException {
    if (!isPlain()) {
      Path file = new Path(JobRunner.scratch(conf), "arrangement");
      ConfText.set(conf, FILE, file.toString());
      try (var out =
          new DataOutputStream(new BufferedOutputStream(Store.of(file, conf).create(file)))) {
        out.writeUTF(keep.name());
        fences.write(out);
        out.writeBoolean(marksNewRows);
      }
    }
  }

  static Arrangement load(Configuration conf) throws IOException {
    String name = ConfText.get(conf, FILE);
    if (name == null) {
      return new Arrangement(Keep.ALL, Fences.NONE, false);
    }
    Path file = new Path(name);
    try (var in =
        new DataInputStream(
            new BufferedInputStream(Store.of(file, conf).fileSystem().open(file)))) {
      return new Arrangement(Keep.valueOf(in.readUTF()), Fences.read(in), in.readBoolean());
    }
  }
}
