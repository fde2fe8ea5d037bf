package dev.inlay.job.internal.partition;

import static java.util.Objects.requireNonNull;

import dev.inlay.input.InputCounter;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.dataset.DatasetLayout;
import dev.inlay.job.JobResult;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;

/** What a job has written and not yet published. */
public record StagedDataset(
    Schema schema,
    List<String> index,
    List<String> partitionBy,
    List<StagedPartition> files,
    List<Path> rejects,
    Counters counters,
    long bytesRead) {

  public long rows() {
    return files.stream().mapToLong(file -> requireNonNull(file.partition().rows())).sum();
  }

  public long bytes() {
    return files.stream().mapToLong(file -> requireNonNull(file.partition().bytes())).sum();
  }

  /** A scan of files that a job has just written. */
  public static ScanPlan scan(
      List<StagedPartition> files, Schema schema, List<String> index, Configuration conf) {
    Map<Path, Partition> facts = new LinkedHashMap<>();
    files.forEach(file -> facts.put(file.path(), file.partition()));
    return ScanPlan.ofWritten(facts, schema, index, conf);
  }

  public long count(Enum<?> counter) {
    return counters.findCounter(counter).getValue();
  }

  /** Refuses output that has lost or gained a row on its way. */
  void checkCounts(boolean inputKeepsRows) throws IOException {
    long mapped = count(JobCounter.ROWS_MAPPED);
    long bad = count(InputCounter.REJECTED) + count(InputCounter.SKIPPED);
    long filtered = count(InputCounter.FILTERED);
    long lost = count(JobCounter.ROWS_SUPERSEDED) + count(JobCounter.ROWS_REPLACED);
    long read = inputKeepsRows ? count(InputCounter.READ) : mapped + bad + filtered;
    if (mapped != rows() + lost || read != mapped + bad + filtered) {
      throw new IOException(
          "%d rows were read, but %d were written, %d were bad, %d filtered and %d superseded. Nothing was published."
              .formatted(read, rows(), bad, filtered, lost));
    }
  }

  /** The files as a dataset. */
  public TableWrite.Staged asDataset() {
    return new TableWrite.Staged(
        Content.ofPartitions(new DatasetLayout(), schema, index, files, rejects)
            .partitionedBy(partitionBy),
        result());
  }

  /** The figures, without the time. */
  public JobResult result() {
    return new JobResult(
        count(InputCounter.READ),
        rows(),
        count(InputCounter.REJECTED),
        count(InputCounter.SKIPPED),
        files.size(),
        bytesRead,
        bytes(),
        Duration.ZERO,
        count(InputCounter.FILTERED),
        count(JobCounter.ROWS_SUPERSEDED),
        count(JobCounter.ROWS_REPLACED),
        0);
  }
}
