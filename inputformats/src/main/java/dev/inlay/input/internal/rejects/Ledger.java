package dev.inlay.input.internal.rejects;

import dev.inlay.input.spi.FilePart;
import dev.inlay.internal.fs.PendingFile;
import dev.inlay.internal.fs.Store;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * The folder where the tasks of a controlled job account for their splits. Each entry is named
 * after its split's ordinal and appears by a rename, so a second attempt adds nothing.
 *
 * <p>{@code rejected/ORDINAL-COUNT} holds a split's bad records, numbered from the start of their
 * part. {@code read/ORDINAL} follows it, and holds the number of records in each of the split's
 * parts that is less than a file.
 */
public final class Ledger {
  /** A ledger's name is this and an id, which keeps the reject files of two inputs apart. */
  public static final String PREFIX = "_ledger-";

  private final Path folder;
  private final Configuration conf;
  private final FileSystem fs;

  public Ledger(Path folder, Configuration conf) throws IOException {
    this.folder = folder;
    this.conf = conf;
    fs = Store.of(folder, conf).fileSystem();
  }

  /** The number of bad records of every finished split that has any, by ordinal. */
  SortedMap<Integer, Long> rejected() throws IOException {
    SortedMap<Integer, Long> counts = new TreeMap<>();
    for (String name : names("rejected")) {
      int dash = name.indexOf('-');
      counts.put(Integer.valueOf(name.substring(0, dash)), Long.valueOf(name.substring(dash + 1)));
    }
    return counts;
  }

  public long rejectedOutside(int ordinal) throws IOException {
    SortedMap<Integer, Long> counts = rejected();
    counts.remove(ordinal);
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Whether every split is accounted for. It looks first at those that tend to run later. */
  public boolean isComplete(int ordinal, int splits) throws IOException {
    for (int step = 1; step < splits; step++) {
      if (!fs.exists(readEntry((ordinal + step) % splits))) {
        return false;
      }
    }
    return true;
  }

  /** Writes the reject files, with records numbered from the start of their files. */
  public List<Path> collect(Path target, Policy policy) throws IOException {
    SortedMap<Integer, Long> rejected = rejected();
    policy.requireWithinLimit(rejected.values().stream().mapToLong(Long::longValue).sum());
    if (rejected.isEmpty()) {
      return List.of();
    }
    List<Path> files = new ArrayList<>();
    Map<String, Long> recordsSoFar = new HashMap<>();
    Set<String> withHead = new HashSet<>();
    for (int ordinal : names("read").stream().map(Integer::valueOf).sorted().toList()) {
      if (ordinal > rejected.lastKey()) {
        break;
      }
      Map<Integer, Long> recordsBefore = addRecords(ordinal, recordsSoFar);
      Long count = rejected.get(ordinal);
      if (count != null) {
        String id = folder.getName().substring(PREFIX.length());
        Path file =
            new Path(target, String.format(Locale.ROOT, "rejects-%s-%05d.jsonl", id, ordinal));
        renumber(rejectedEntry(ordinal, count), count, recordsBefore, withHead, file);
        files.add(file);
      }
    }
    return files;
  }

  /** Adds a split to each file's count, and returns what came before each of its parts. */
  private Map<Integer, Long> addRecords(int ordinal, Map<String, Long> soFar) throws IOException {
    Map<Integer, Long> before = new HashMap<>();
    try (DataInputStream in = fs.open(readEntry(ordinal))) {
      while (in.readBoolean()) {
        int part = in.readInt();
        String file = Text.readString(in);
        long earlier = in.readLong() == 0 ? 0 : soFar.getOrDefault(file, 0L);
        before.put(part, earlier);
        soFar.put(file, earlier + in.readLong());
      }
    }
    return before;
  }

  private void renumber(
      Path entry, long count, Map<Integer, Long> recordsBefore, Set<String> withHead, Path file)
      throws IOException {
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(fs.open(entry)));
        RejectWriter out = new RejectWriter(file, conf)) {
      for (long i = 0; i < count; i++) {
        long before = recordsBefore.getOrDefault(in.readInt(), 0L);
        Reject reject = Reject.read(in);
        out.write(reject.after(before, /* first= */ withHead.add(reject.file())));
      }
      out.publish();
    }
  }

  private List<String> names(String subfolder) throws IOException {
    try {
      return Arrays.stream(fs.listStatus(new Path(folder, subfolder)))
          .map(status -> status.getPath().getName())
          .filter(name -> !name.startsWith("."))
          .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  private Path readEntry(int ordinal) {
    return new Path(folder, "read/" + ordinal);
  }

  private Path rejectedEntry(int ordinal, long count) {
    return new Path(folder, "rejected/" + ordinal + "-" + count);
  }

  public Account open(int ordinal) {
    return new Account(ordinal);
  }

  /** One attempt's entries. Closing it discards them unless they were published. */
  public final class Account implements Closeable {
    private final int ordinal;
    private final ByteArrayOutputStream partBytes = new ByteArrayOutputStream();
    private final DataOutputStream parts = new DataOutputStream(partBytes);
    private @Nullable PendingFile rejects;
    private long count;

    private Account(int ordinal) {
      this.ordinal = ordinal;
    }

    public void reject(int partNumber, Reject reject) throws IOException {
      if (rejects == null) {
        rejects = new PendingFile(rejectedEntry(ordinal, 0), conf);
      }
      rejects.out().writeInt(partNumber);
      reject.write(rejects.out());
      count++;
    }

    public void finishPart(int partNumber, FilePart part, long records) throws IOException {
      if (part.length() < part.file().length()) {
        parts.writeBoolean(true);
        parts.writeInt(partNumber);
        Text.writeString(parts, part.file().toString());
        parts.writeLong(part.start());
        parts.writeLong(records);
      }
    }

    public void publish() throws IOException {
      if (rejects != null) {
        rejects.publishAs(rejectedEntry(ordinal, count));
      }
      try (PendingFile read = new PendingFile(readEntry(ordinal), conf)) {
        partBytes.writeTo(read.out());
        read.out().writeBoolean(false);
        read.publish();
      }
    }

    @Override
    public void close() throws IOException {
      if (rejects != null) {
        rejects.close();
      }
    }
  }
}
