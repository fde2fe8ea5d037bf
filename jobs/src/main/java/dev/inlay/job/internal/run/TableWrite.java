package dev.inlay.job.internal.run;

import dev.inlay.input.internal.listing.OwnOutput;
import dev.inlay.internal.table.Content;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.output.internal.Staging;
import java.io.IOException;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Stage, run, publish: how every job writes its output. */
public final class TableWrite {
  /** Runs a write's jobs, and leaves their files in the staging folder. */
  public interface Work {
    Staged stage(TableWrite write) throws IOException;
  }

  /** What is ready to be published, and the figures so far. */
  public record Staged(Content content, JobResult figures) {}

  private final Staging staging;
  private final JobRunner runner;

  private TableWrite(Staging staging, JobRunner runner) {
    this.staging = staging;
    this.runner = runner;
  }

  /** Takes the mode from the options, and whether to resume. A failure leaves nothing behind. */
  public static JobResult run(
      Configuration settings, Path output, WriteOptions options, JobListener listener, Work work)
      throws IOException {
    long began = System.nanoTime();
    Configuration conf = JobRunner.prepare(settings);
    OwnOutput.declare(conf, output);
    try (Staging staging = Staging.begin(conf, output, options.mode(), options.resume())) {
      Staged staged =
          work.stage(new TableWrite(staging, new JobRunner(conf, staging.folder(), listener)));
      staging.publish(staged.content(), /* base= */ null);
      JobResult figures = staged.figures();
      return new JobResult(
          figures.rowsRead(),
          figures.rowsWritten(),
          figures.rowsRejected(),
          figures.rowsSkipped(),
          figures.files(),
          figures.bytesRead(),
          figures.bytesWritten(),
          Duration.ofNanos(System.nanoTime() - began));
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
