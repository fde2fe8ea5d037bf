package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.plan.Part;
import dev.inlay.dataset.internal.rows.Blob;
import dev.inlay.dataset.internal.rows.SerializedValue;
import dev.inlay.job.internal.run.JobRunner;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Takes partitions from the client to its tasks, by Java serialization, which writes what they
 * share once a split. A large blob is stored once a job, in a file that its splits refer to.
 */
final class PartCodec {
  private static final int LARGEST_BLOB_IN_A_SPLIT = 16 << 10;

  private final Configuration conf;
  private final IdentityHashMap<Blob, StoredBlob> stored = new IdentityHashMap<>();
  private final Set<Class<?>> userClasses = new LinkedHashSet<>();

  private record StoredBlob(int number) implements Serializable {}

  PartCodec(Configuration jobConf) {
    conf = jobConf;
  }

  /** The classes of users' objects in all that was encoded, which the tasks will need. */
  Set<Class<?>> userClasses() {
    return userClasses;
  }

  byte[] encode(List<Part> parts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new Encoder(bytes)) {
      out.writeObject(parts.toArray(Part[]::new));
    }
    return bytes.toByteArray();
  }

  List<Part> decode(byte[] bytes) throws IOException {
    try (ObjectInputStream in = new Decoder(new ByteArrayInputStream(bytes))) {
      return List.of((Part[]) in.readObject());
    } catch (ClassNotFoundException | InvalidClassException e) {
      throw new IOException("The task has another version of Inlay than its client: " + e, e);
    }
  }

  private Path file(StoredBlob blob) {
    return new Path(JobRunner.scratch(conf), "blob-" + blob.number());
  }

  private final class Encoder extends ObjectOutputStream {
    Encoder(OutputStream out) throws IOException {
      super(out);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) throws IOException {
      if (value instanceof SerializedValue users) {
        userClasses.addAll(users.classes());
      }
      if (!(value instanceof Blob blob) || blob.bytes().length <= LARGEST_BLOB_IN_A_SPLIT) {
        return value;
      }
      StoredBlob reference = stored.get(blob);
      if (reference == null) {
        reference = new StoredBlob(stored.size());
        try (OutputStream out = file(reference).getFileSystem(conf).create(file(reference))) {
          out.write(blob.bytes());
        }
        stored.put(blob, reference);
      }
      return reference;
    }
  }

  private final class Decoder extends ObjectInputStream {
    Decoder(InputStream in) throws IOException {
      super(in);
      enableResolveObject(true);
    }

    @Override
    protected Object resolveObject(Object value) throws IOException {
      if (!(value instanceof StoredBlob reference)) {
        return value;
      }
      try (InputStream in = file(reference).getFileSystem(conf).open(file(reference))) {
        return new Blob(in.readAllBytes());
      }
    }
  }
}
