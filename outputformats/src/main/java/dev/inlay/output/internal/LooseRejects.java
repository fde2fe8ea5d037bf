package dev.inlay.output.internal;

import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.dataset.PartNames;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The reject files that input formats write straight into the output while a job runs. */
final class LooseRejects {
  private static final String NOTE = "rejects-before";

  private final Store store;
  private final Target target;
  private final boolean targetExisted;
  private final Map<Path, Long> before;

  /**
   * Notes what is there before the job starts. A restarted application master would find its own
   * job's files too, so it goes by what the first one left in the staging folder.
   */
  LooseRejects(Target target, Path stagingFolder) throws IOException {
    this.store = target.store();
    this.target = target;
    Path note = new Path(stagingFolder, NOTE);
    if (!store.exists(note)) {
      targetExisted = store.exists(target.path());
      before = modificationTimes();
      return;
    }
    DataInput in = new DataInputStream(new ByteArrayInputStream(store.read(note)));
    targetExisted = in.readBoolean();
    before = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      before.put(new Path(in.readUTF()), in.readLong());
    }
  }

  void remember(Path stagingFolder) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutput out = new DataOutputStream(bytes);
    out.writeBoolean(targetExisted);
    out.writeInt(before.size());
    for (Map.Entry<Path, Long> file : before.entrySet()) {
      out.writeUTF(file.getKey().toString());
      out.writeLong(file.getValue());
    }
    Path draft = new Path(stagingFolder, NOTE + "-draft");
    store.write(draft, bytes.toByteArray());
    store.move(draft, new Path(stagingFolder, NOTE));
  }

  /** Moves this job's files out of the output, and removes the folders that they needed. */
  List<Path> moveTo(Path folder) throws IOException {
    List<Path> moved = new ArrayList<>();
    Map<Path, Long> now = modificationTimes();
    for (Path file : now.keySet().stream().sorted().toList()) {
      if (before.containsKey(file) && before.get(file).equals(now.get(file))) {
        continue;
      }
      if (file.getName().endsWith(".jsonl") && !file.getName().startsWith(".")) {
        Path destination = new Path(folder, "rejects-" + moved.size());
        store.move(file, destination);
        moved.add(destination);
      }
      // Also takes the checksum file, and what failed attempts left half-written.
      store.delete(file);
    }
    if (store.tryDeleteEmpty(target.child(TableLayout.REJECTS)) && !targetExisted) {
      store.tryDeleteEmpty(target.path());
    }
    return moved;
  }

  private Map<Path, Long> modificationTimes() throws IOException {
    Map<Path, Long> times = new HashMap<>();
    for (Path file : store.list(target.child(TableLayout.REJECTS))) {
      FileStatus status = store.status(file);
      if (status != null && PartNames.number(file.getName()) < 0) {
        times.put(file, status.getModificationTime());
      }
    }
    return times;
  }
}
