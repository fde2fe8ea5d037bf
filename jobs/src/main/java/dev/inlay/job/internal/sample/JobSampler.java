package dev.inlay.job.internal.sample;

import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Stage;
import java.io.IOException;
import java.util.Collections;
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

  /** Prepares a job whose own mapper samples every row of so many splits, beside other work. */
  public void prepare(Job job, int splits, long ranges) {
    Sampler.prepare(job, Sampler.capacity(ranges, splits), seed);
  }

  /** What such a job found. */
  public static KeyDistribution result(Job job, int splits) throws IOException {
    return new KeyDistribution(
        Collections.nCopies(splits, new Probe(List.of(), UNIT, 1)),
        Sampler.readSamples(job, splits));
  }
}
