package dev.inlay.job.internal.partition;

import dev.inlay.input.InputCounter;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Splitting;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.SplitSizes;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.sample.JobSampler;
import dev.inlay.job.internal.sample.KeyDistribution;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.Steering;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Files that cannot be split, after a job has read them once. A sample of such a file costs as much
 * as all of it, so that job stores the rows while it samples them, in files that can be split.
 */
public final class SpooledInput implements JobInput<SpoolInputFormat.Split> {
  /** A smaller input is read twice, which is quicker than a further job. */
  private static final String LEAST_BYTES = "inlay.sample.spool-bytes";

  /** A sample passes over most files that are a smaller part of the input than one in so many. */
  private static final int FEW_FILES = 256;

  /** The stored bytes hardly tell how many ranges there will be. */
  private static final int ARCHIVE_RATIO = 8;

  private final FileInput files;
  private final Job job;
  private final int fileCount;
  private final Counters counters;
  private final List<Path> rejects;
  private long splitBytes;

  private SpooledInput(FileInput files, Job job, int fileCount, Counters counters)
      throws IOException {
    this.files = files;
    this.job = job;
    this.fileCount = fileCount;
    this.counters = counters;
    rejects = files.rejects(job);
  }

  /** Whether a sample would read most of the input. One that runs in stages keeps only those. */
  public static boolean suits(FileInput files, WriteOptions options) throws IOException {
    Configuration conf = files.runner().configuration();
    long bytes = files.bytes();
    // One machine reads a file again sooner than it sends the rows away and fetches them back.
    boolean farAway =
        LocalRunner.isLocal(conf)
            && !"file".equals(files.runner().kept("rows").toUri().getScheme());
    if ((options.index().isEmpty() && options.partitionBy().isEmpty())
        || farAway
        || bytes < ByteSizes.parse(conf.get(LEAST_BYTES, "8m"))
        || new Sizing(conf, files.schema(), bytes).stages() > 1) {
      return false;
    }
    long whole = 0;
    for (InputFile file : files.plan().files()) {
      if (file.length() > bytes / FEW_FILES && files.plan().splitting(file) == Splitting.NONE) {
        whole += file.length();
      }
    }
    return whole > bytes / 2;
  }

  /** Runs the job. */
  public static SpooledInput read(
      FileInput files, WriteOptions options, Steering steering, Stage stage) throws IOException {
    ParquetSettings settings = PartitionJob.settingsOf(options, files.schema(), steering);
    Job job = files.runner().newJob("spool");
    Configuration conf = job.getConfiguration();
    List<TupleSplit> splits = files.splits(SplitSizes.forShuffle(files.bytes(), conf));
    files.install(job, splits, JobRunner.scratch(conf));
    settings.store(conf);
    StoredBlocks.keepFewCopies(conf);
    job.setMapperClass(SpoolMapper.class);
    long ranges = new Sizing(conf, files.schema(), ARCHIVE_RATIO * files.bytes()).ranges(0);
    new JobSampler(files.runner(), options.seed()).prepare(job, splits.size(), ranges);
    return new SpooledInput(files, job, splits.size(), files.runner().run(job, stage));
  }

  @Override
  public Schema schema() {
    return files.schema();
  }

  @Override
  public long bytes() {
    return files.bytes();
  }

  @Override
  public List<SpoolInputFormat.Split> splits(long targetBytes) throws IOException {
    splitBytes = targetBytes;
    return SpoolInputFormat.splits(folder(), fileCount, splitBytes, job.getConfiguration());
  }

  /** There is one stage, so the job reads all of the latest {@link #splits}. */
  @Override
  public void install(Job reader, List<SpoolInputFormat.Split> all, Path scratch) {
    SpoolInputFormat.install(reader, folder(), fileCount, splitBytes);
  }

  private Path folder() {
    return FileOutputFormat.getOutputPath(job);
  }

  @Override
  public KeyDistribution sample(WriteOptions options, long ranges, Stage stage) throws IOException {
    return JobSampler.result(job, fileCount);
  }

  @Override
  public List<Path> rejects(Job reader) {
    return rejects;
  }

  @Override
  public void addEarlierCounts(Counters later) {
    for (InputCounter counter : InputCounter.values()) {
      later.findCounter(counter).increment(counters.findCounter(counter).getValue());
    }
  }

  @Override
  public boolean keepsRows() {
    return true;
  }
}
