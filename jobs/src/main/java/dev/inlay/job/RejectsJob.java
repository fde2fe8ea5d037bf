package dev.inlay.job;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.internal.load.RejectFiles;
import dev.inlay.job.internal.run.TableWrite;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Writes the text records that a table's loads set aside back as files, to be mended and loaded.
 * Each source gets a file of its own name, with its header and its bad records byte for byte.
 *
 * <pre>{@code
 * RejectsJob.of(new Path("sales"), new Path("to-mend")).run(conf);
 * }</pre>
 */
public final class RejectsJob {
  private final Path table;
  private final Path output;

  private RejectsJob(Path table, Path output) {
    this.table = table;
    this.output = output;
  }

  /** Takes a dataset, export or catalog, and a folder that is empty or does not exist. */
  public static RejectsJob of(Path table, Path output) {
    return new RejectsJob(table, output);
  }

  /** Runs in silence. */
  public JobResult run(Configuration conf) throws IOException {
    return run(conf, JobListener.SILENT);
  }

  /** Runs in this process. With no rejects it writes nothing. */
  public JobResult run(Configuration conf, JobListener listener) throws IOException {
    Target source = new Target(table, conf);
    if (source.look().layout() == null
        && !source.store().exists(source.child(TableLayout.REJECTS))) {
      throw new DataException(PathText.of(table) + " is not a dataset, an export or a catalog.");
    }
    Target.State state = new Target(output, conf).look().state();
    if (state != Target.State.ABSENT && state != Target.State.VACANT) {
      throw new UsageException(
          "The output %s already exists, and may hold files that have been mended. Name another folder."
              .formatted(PathText.of(output)));
    }
    return TableWrite.run(conf, output, WriteOptions.defaults(), listener, new RejectFiles(table));
  }
}
