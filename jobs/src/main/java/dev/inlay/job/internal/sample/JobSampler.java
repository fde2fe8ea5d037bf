package dev.inlay.job.internal.sample;

import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Stage;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.Job;

/** Samples rows that only a job can read. */
public final class JobSampler {
  /** The bytes that each probe is taken to have, which makes its weight what it stands for. */
  private static final long UNIT = 1;

  private final JobRunner runner;
  private final long seed;

  public JobSampler(JobRunner runner, long seed) {
    this.runner = runner;
    this.seed = seed;
  }

  /**
   * Runs a job whose input gives the key columns alone.
   *
   * @param weights for each split, how many rows of the whole each of its rows stands for
   */
  public KeyDistribution sample(Job job, List<Double> weights, long ranges, Stage stage)
      throws IOException {
    List<Probe> probes =
        weights.stream().map(weight -> new Probe(List.of(), UNIT, weight)).toList();
    int capacity = Sampler.capacity(ranges, probes.size());
    return new KeyDistribution(
        probes, Sampler.run(runner, job, probes.size(), capacity, seed, stage));
  }
}
