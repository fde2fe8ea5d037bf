package dev.inlay.job.internal.run;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.internal.listing.OwnOutput;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.ManagedTable;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.text.PathText;
import dev.inlay.internal.value.Portable;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.resume.Fingerprint;
import dev.inlay.output.WriteMode;
import dev.inlay.output.internal.Staging;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Stage, run, publish: how every job writes its output. */
public final class TableWrite {
  /** Runs a write's jobs, and leaves their files in the staging folder. */
  public interface Work {
    /** Gives null if there is nothing to do, as when the write {@link #hasLanded}. */
    @Nullable Staged stage(TableWrite write) throws IOException;
  }

  /** What is ready to be published, and the figures so far. */
  public record Staged(Content content, JobResult figures) {}

  private static final int MOST_ATTEMPTS = 50;

  public static final JobResult NOTHING = new JobResult(0, 0, 0, 0, 0, 0, 0, Duration.ZERO);

  private final Staging staging;
  private final JobRunner runner;

  private final WriteOptions options;
  private final OwnReads ownReads;
  private final Fingerprint identity = new Fingerprint();
  private final List<TableSnapshot> tablesRead = new ArrayList<>();
  private @Nullable String id;
  private int filesRead;
  private boolean landedBefore;

  private TableWrite(Staging staging, JobRunner runner, WriteOptions options) throws IOException {
    this.staging = staging;
    this.runner = runner;
    this.options = options;
    this.ownReads = new OwnReads(staging.target(), staging.look());
  }

  /** Takes the mode from the options, and whether to resume. A failure leaves nothing behind. */
  public static JobResult run(
      Configuration settings, Path output, WriteOptions options, JobListener listener, Work work)
      throws IOException {
    return run(settings, output, null, options, listener, work);
  }

  /** The same, with the table if a library keeps it. */
  public static JobResult run(
      Configuration settings,
      Path output,
      @Nullable ManagedTable managed,
      WriteOptions options,
      JobListener listener,
      Work work)
      throws IOException {
    long began = System.nanoTime();
    Configuration conf = JobRunner.prepare(settings);
    OwnOutput.declare(conf, output);
    try (Staging staging =
        Staging.begin(new Target(output, conf, managed), options.mode(), options.resume())) {
      TableWrite write =
          new TableWrite(staging, new JobRunner(conf, staging.folder(), listener), options);
      Staged staged = work.stage(write);
      boolean published = staged != null && write.publish(staged);
      if (write.landedBefore) {
        listener.warning(
            "An earlier run has appended these rows to %s, so nothing is added. To add them again, leave out WriteOptions.withResume()."
                .formatted(staging.target()));
      }
      JobResult figures = staged != null && published ? staged.figures() : NOTHING;
      return new JobResult(
          figures.rowsRead(),
          figures.rowsWritten(),
          figures.rowsRejected(),
          figures.rowsSkipped(),
          figures.files(),
          figures.bytesRead(),
          figures.bytesWritten(),
          Duration.ofNanos(System.nanoTime() - began),
          figures.rowsFiltered(),
          figures.rowsSuperseded(),
          figures.rowsReplaced(),
          published ? figures.filesRead() + write.filesRead : 0);
    }
  }

  /** As {@link #run}, for work that is planned afresh when another writer has got in its way. */
  public static JobResult runUntilClear(
      Configuration settings,
      Path output,
      @Nullable ManagedTable managed,
      WriteOptions options,
      JobListener listener,
      Work work)
      throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return run(settings, output, managed, options, listener, work);
      } catch (CommitConflictException e) {
        if (attempt == MOST_ATTEMPTS) {
          throw e;
        }
        listener.notice(
            "Another writer has changed %s, so the work starts again."
                .formatted(PathText.of(output)));
      }
    }
  }

  /** Plans an input, and notes that the write {@link #reads} it. */
  public ScanPlan plan(Input input) throws IOException {
    ScanPlan plan = ScanPlan.of(input, conf());
    reads(plan, /* keepsRows= */ false);
    return plan;
  }

  /**
   * Every scan that the rows come from has to be named here, so that a write that reads its own
   * output commits against the version that it read.
   *
   * @param keepsRows whether each of its rows is written once and as it is
   */
  public void reads(ScanPlan scan, boolean keepsRows) throws IOException {
    ownReads.add(scan, keepsRows);
    tablesRead.addAll(scan.tables());
    filesRead += scan.files().size();
    if (options.mode() != WriteMode.APPEND) {
      return;
    }
    if (options.resume() && !ownReads.isEmpty()) {
      throw new UsageException(
          "An append that reads %s itself cannot tell whether an earlier run added its rows. Look at the dataset, and if they are missing, leave out WriteOptions.withResume()."
              .formatted(staging.target()));
    }
    scan.tables().forEach(table -> identity.add(table.version()));
    scan.files().forEach(file -> identity.add(file, file.length(), file.version()));
  }

  /**
   * Completes what tells this append from any other, after all that it {@link #reads}. The facts
   * must not depend on what the output holds, which a run that lands changes.
   */
  public void identify(Object... facts) {
    id = options.mode() == WriteMode.APPEND ? identity.add(facts).toHex() : null;
  }

  /** Whether this resumes an append, {@linkplain #identify identified} by now, that has landed. */
  public boolean hasLanded() throws IOException {
    landedBefore = id != null && staging.hasLanded(id);
    return landedBefore;
  }

  private boolean publish(Staged staged) throws IOException {
    for (TableSnapshot table : tablesRead) {
      // The commit itself finds a change to the output.
      if (staging.target().relative(table.folder()) == null) {
        table.requireNotSwapped(conf());
      }
    }
    warnOfReaders(staged.content());
    boolean droppedRows = staged.figures().rowsRejected() + staged.figures().rowsSkipped() > 0;
    landedBefore = !staging.publish(staged.content(), ownReads.base(droppedRows), id);
    return !landedBefore;
  }

  private void warnOfReaders(Content content) throws IOException {
    List<String> foreign =
        Portable.beyondSpark(
            content.layout() instanceof ManagedTable
                // Spark's own connector for such a table reads these.
                ? Portable.mapLeaves(
                    content.schema(), type -> type.kind() == Kind.UUID ? Type.STRING : type)
                : content.schema());
    if (!foreign.isEmpty()) {
      runner
          .listener()
          .warning(
              "Spark cannot open this, because of %s. An import with WriteOptions.withPortable() converts such columns."
                  .formatted(String.join(", ", foreign)));
    }
    for (TableSnapshot table : tablesRead) {
      if (content.partitionBy().isEmpty()
          && !table.partitionBy().isEmpty()
          && "".equals(staging.target().relative(table.folder()))) {
        runner
            .listener()
            .warning(
                "The rewrite has no WriteOptions.withPartitionBy(), so the dataset loses its partition folders.");
      }
    }
  }

  public Staging staging() {
    return staging;
  }

  public JobRunner runner() {
    return runner;
  }

  /** The prepared configuration. */
  public Configuration conf() {
    return runner.configuration();
  }
}
