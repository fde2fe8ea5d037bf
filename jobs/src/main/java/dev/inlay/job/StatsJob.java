package dev.inlay.job;

import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Scratch;
import dev.inlay.job.internal.stats.StatsMapper;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/**
 * Reads all of an input, and sums up each column.
 *
 * <pre>{@code
 * Stats stats = StatsJob.of(Input.of(new Path("stars.fits"))).run(conf);
 * System.out.println(stats.columns().get(0).max());
 * }</pre>
 */
public final class StatsJob {
  private final Input input;

  private StatsJob(Input input) {
    this.input = input;
  }

  /** Describes a job. Nothing is read before {@link #run}. */
  public static StatsJob of(Input input) {
    return new StatsJob(input);
  }

  /** Runs the job in silence. */
  public Stats run(Configuration conf) throws IOException {
    return run(conf, JobListener.SILENT);
  }

  /** Runs the job where the configuration says: on the local runner, or on a cluster. */
  public Stats run(Configuration settings, JobListener listener) throws IOException {
    Configuration conf = JobRunner.prepare(settings);
    try (Scratch scratch = new Scratch(conf)) {
      JobRunner runner = new JobRunner(conf, scratch.folder(), listener);
      return runner.replanning(ScanPlan.of(input, conf), plan -> StatsMapper.run(runner, plan));
    }
  }
}
