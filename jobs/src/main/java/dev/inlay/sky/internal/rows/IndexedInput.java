package dev.inlay.sky.internal.rows;

import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.FileInput;
import dev.inlay.job.internal.partition.JobInput;
import dev.inlay.job.internal.resume.Fingerprint;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.sample.KeyDistribution;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** The rows of a catalog, for a partition job whose ranges are known without a sample. */
public final class IndexedInput implements JobInput<TupleSplit> {
  private final FileInput files;
  private final List<String> positions;

  public IndexedInput(JobRunner runner, SkyRows rows) {
    files = new FileInput(runner, rows.plan(), rows.schema());
    positions = rows.positions();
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
  public List<TupleSplit> splits(long targetBytes) throws IOException {
    return files.splits(targetBytes);
  }

  @Override
  public void install(Job job, List<TupleSplit> splits, Path scratch) throws IOException {
    files.install(job, splits, scratch);
    Positions.store(positions, job.getConfiguration());
    job.setInputFormatClass(IndexedInputFormat.class);
  }

  @Override
  public KeyDistribution sample(WriteOptions options, long ranges, Stage stage) {
    throw new IllegalStateException("A catalog's ranges come from a count.");
  }

  @Override
  public List<Path> rejects(Job job) throws IOException {
    return files.rejects(job);
  }

  @Override
  public boolean identify(Fingerprint fingerprint) throws IOException {
    return files.identify(fingerprint.add(positions));
  }

  @Override
  public boolean keepsRows() {
    return true;
  }
}
