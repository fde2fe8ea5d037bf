package dev.inlay.input.internal.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.internal.reader.Doubt;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Takes tasks' doubts to the client: how many by counters, and an example of each by a file. */
public final class DoubtNotes {
  private DoubtNotes() {}

  static void report(Doubts doubts, TaskAttemptContext task) throws IOException {
    Configuration conf = task.getConfiguration();
    doubts.forEach(
        (doubt, count, example) -> {
          task.getCounter(doubt).increment(count);
          if (PlannedJob.isIn(conf)) {
            Path folder = folder(conf, doubt);
            Store store = Store.of(folder, conf);
            if (store.find(folder) == null) {
              store.makeFolder(folder);
              store.write(new Path(folder, UUID.randomUUID().toString()), example.getBytes(UTF_8));
            }
          }
        });
  }

  /** The warnings of a job that has succeeded. */
  public static List<String> warnings(Counters counters, Configuration jobConf) throws IOException {
    List<String> warnings = new ArrayList<>();
    for (Doubt doubt : Doubt.values()) {
      long count = counters.findCounter(doubt).getValue();
      if (count > 0) {
        warnings.add(
            doubt.warning(
                count, PlannedJob.isIn(jobConf) ? example(folder(jobConf, doubt), jobConf) : ""));
      }
    }
    return warnings;
  }

  private static String example(Path folder, Configuration conf) throws IOException {
    Store store = Store.of(folder, conf);
    List<Entry> notes =
        store.find(folder) == null
            ? List.of()
            : store.entries(folder, name -> !Entry.isHidden(name));
    return notes.isEmpty() ? "" : new String(store.read(notes.get(0).path()), UTF_8);
  }

  private static Path folder(Configuration conf, Doubt doubt) {
    return PlannedJob.splitFile(conf).suffix("-" + doubt);
  }
}
