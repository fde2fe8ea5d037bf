package dev.inlay.job.internal.sample;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.RowReader;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.job.internal.run.BatchingInputFormat;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Notes;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;

/**
 * Finds out how an input's keys are spread, reading only the key columns of parts of it. Bad
 * records are passed over: the job that reads everything deals with them.
 */
public final class Sampler {
  /** A sample of more bytes than this is taken by a job, and a smaller one by the client. */
  public static final String CLIENT_BYTES = "inlay.sample.client-bytes";

  private static final int LEAST_STRATA = 128;
  private static final int MOST_STRATA = 1 << 16;

  /** Beyond the least, strata are no finer than this. Each costs the opening of a file. */
  private static final long FINEST_STRATUM = 16 << 20;

  private static final int STRATA_PER_RANGE = 3;
  private static final long WINDOW_BYTES = 16 << 10;
  private static final int LEAST_KEYS = 16_000;
  private static final int KEYS_PER_RANGE = 32;

  /** A client opens parts one by one, which on a cluster is a round trip each. */
  private static final int MOST_REMOTE_PARTS = 1000;

  private final JobRunner runner;
  private final ScanPlan keys;
  private final long seed;

  public Sampler(JobRunner runner, ScanPlan plan, List<String> index, long seed) {
    this.runner = runner;
    this.seed = seed;
    keys = plan.select(index).forSampling();
  }

  /** Samples enough for about so many ranges, or this fraction of the input if it is not 0. */
  public KeyDistribution sample(long ranges, double fraction, Stage stage) throws IOException {
    int strata = strata(ranges, keys.bytes());
    long window =
        fraction == 0 ? WINDOW_BYTES : (long) Math.ceil(fraction * (double) keys.bytes() / strata);
    List<Probe> probes = Probe.across(keys, strata, Math.max(1, window), seed);
    int capacity = capacity(ranges, probes.size());
    runner.listener().progress(stage.mapping(), stage.from());
    return new KeyDistribution(
        probes, fitsClient(probes) ? inClient(probes, capacity) : byJob(probes, capacity, stage));
  }

  static int strata(long ranges, long bytes) {
    long wanted = Math.min(bytes / FINEST_STRATUM, STRATA_PER_RANGE * ranges);
    return (int) Math.min(MOST_STRATA, Math.max(LEAST_STRATA, wanted));
  }

  /** How many keys each probe keeps. */
  static int capacity(long ranges, int probes) {
    long wanted = Math.max(LEAST_KEYS, KEYS_PER_RANGE * Math.min(ranges, MOST_STRATA));
    return (int) (wanted / Math.max(1, probes) + 1);
  }

  private boolean fitsClient(List<Probe> probes) {
    Configuration conf = runner.configuration();
    return probes.stream().mapToLong(Probe::bytes).sum()
            <= ByteSizes.parse(conf.get(CLIENT_BYTES, "64m"))
        && (LocalRunner.isLocal(conf)
            || probes.stream().mapToInt(probe -> probe.parts().size()).sum() <= MOST_REMOTE_PARTS);
  }

  private List<KeySample> inClient(List<Probe> probes, int capacity) throws IOException {
    List<KeySample> samples = new ArrayList<>();
    Tuple row = new Tuple(keys.schema());
    for (Probe probe : probes) {
      KeySample sample = new KeySample();
      var reservoir = sample.new Reservoir(keys.schema(), capacity, seed + samples.size());
      for (FilePart part : probe.parts()) {
        read(part, row, reservoir);
      }
      samples.add(sample);
    }
    return samples;
  }

  private void read(FilePart part, Tuple row, KeySample.Reservoir reservoir) throws IOException {
    try (RowReader reader = keys.open(part)) {
      for (boolean more = true; more; ) {
        try {
          more = reader.next(row);
          if (more) {
            reservoir.offer(row);
          }
        } catch (BadRecordException passedOver) {
          more = true;
        }
      }
    } catch (DataException leftToTheJob) {
      // A window's start is a guess, so what it finds wrong may not be.
      return;
    }
  }

  private List<KeySample> byJob(List<Probe> probes, int capacity, Stage stage) throws IOException {
    Job job = runner.newJob("sample");
    Configuration conf = job.getConfiguration();
    List<TupleSplit> splits = new ArrayList<>();
    for (Probe probe : probes) {
      splits.add(keys.splitOf(probe.parts()));
    }
    keys.applyTo(job, splits, JobRunner.scratch(conf));
    return run(runner, job, probes.size(), capacity, seed, stage);
  }

  /** Takes one sample of each split of a job whose input is set. */
  static List<KeySample> run(
      JobRunner runner, Job job, int splits, int capacity, long seed, Stage stage)
      throws IOException {
    job.setMapperClass(SampleMapper.class);
    prepare(job, capacity, seed);
    BatchingInputFormat.letSplitsShareTasks(job);
    runner.run(job, stage);
    return readSamples(job, splits);
  }

  /** Sets all but the input and the mapper, which emits a sample under its split's number. */
  static void prepare(Job job, int capacity, long seed) {
    Configuration conf = job.getConfiguration();
    conf.setInt(SampleMapper.CAPACITY, capacity);
    conf.setLong(SampleMapper.SEED, seed);
    Notes.emittedBy(job, KeySample.class);
  }

  static List<KeySample> readSamples(Job job, int count) throws IOException {
    List<KeySample> samples = new ArrayList<>(Collections.nCopies(count, new KeySample()));
    Notes.forEach(job, KeySample::new, samples::set);
    return samples;
  }
}
