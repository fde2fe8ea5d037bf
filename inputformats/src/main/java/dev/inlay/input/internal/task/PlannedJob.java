package dev.inlay.input.internal.task;

import static java.util.Objects.requireNonNull;

import dev.inlay.input.TupleInputFormat;
import dev.inlay.input.internal.rejects.Ledger;
import dev.inlay.input.internal.rows.ReaderFactory;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.fs.PendingFile;
import dev.inlay.internal.fs.Store;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** A job whose input was planned beforehand: the plan is in its keys, and the splits in a file. */
public final class PlannedJob {
  private static final String PLAN = "inlay.planned.input";
  private static final String SPLITS = "inlay.planned.splits";

  private PlannedJob() {}

  public static void store(Job job, ReaderFactory readers, List<TupleSplit> splits, Path scratch)
      throws IOException {
    Configuration conf = job.getConfiguration();
    Path folder = scratch.getFileSystem(conf).makeQualified(scratch);
    Path splitFile = new Path(folder, "_splits-" + UUID.randomUUID());
    try (PendingFile file = new PendingFile(splitFile, conf)) {
      file.out().writeInt(splits.size());
      for (int i = 0; i < splits.size(); i++) {
        TupleSplit split = splits.get(i);
        (split.ordinal() < 0 ? split.withOrdinal(i) : split).write(file.out());
      }
      file.publish();
    }
    // Jobs that read batches of one plan share a ledger, and a revised plan starts another.
    String id = UUID.nameUUIDFromBytes(readers.encode()).toString().substring(0, 8);
    TaskPlan plan =
        new TaskPlan(readers, new Path(folder, Ledger.PREFIX + id), splits.size(), false);
    conf.set(PLAN, Base64.getEncoder().encodeToString(plan.encode()));
    ConfText.set(conf, SPLITS, splitFile.toString());
    job.setInputFormatClass(TupleInputFormat.class);
  }

  /** Forgets a plan that came with a copy of another job's configuration. */
  public static void removeFrom(Configuration conf) {
    conf.unset(PLAN);
    conf.unset(SPLITS);
  }

  public static boolean isIn(Configuration conf) {
    return conf.getRaw(PLAN) != null;
  }

  public static List<TupleSplit> splits(Configuration conf) throws IOException {
    Path file = splitFile(conf);
    try (DataInputStream in = Store.of(file, conf).fileSystem().open(file)) {
      List<TupleSplit> splits = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        TupleSplit split = new TupleSplit();
        split.readFields(in);
        splits.add(split);
      }
      return splits;
    }
  }

  static Path splitFile(Configuration conf) {
    return new Path(requireNonNull(ConfText.get(conf, SPLITS)));
  }

  public static TaskPlan plan(Configuration conf) throws IOException {
    return TaskPlan.decode(Base64.getDecoder().decode(conf.getRaw(PLAN)), conf);
  }
}
