package dev.inlay.job.internal.partition;

import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.resume.Fingerprint;
import dev.inlay.job.internal.run.OrderedSplit;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.sample.KeyDistribution;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;

/**
 * The rows that a {@link PartitionJob} writes.
 *
 * @param <S> an {@link OrderedSplit}, or a split of Inlay's own InputFormat
 */
public interface JobInput<S extends InputSplit> {
  Schema schema();

  /** The stored size of what is read. */
  long bytes();

  /** Splits of about this size, in input order. */
  List<S> splits(long targetBytes) throws IOException;

  /**
   * Sets an InputFormat that gives the rows of these splits as tuples.
   *
   * @param splits all that {@link #splits} gave, or a run of them
   * @param scratch a folder that is the same for all the jobs that read this input once through
   */
  void install(Job job, List<S> splits, Path scratch) throws IOException;

  /** Samples the options' index, enough for about so many ranges. */
  KeyDistribution sample(WriteOptions options, long ranges, Stage stage) throws IOException;

  /** The reject files, once every split has been read. Takes the last job that was installed. */
  List<Path> rejects(Job job) throws IOException;

  /**
   * Adds all that the rows depend on, so that a later run can tell that they are the same. False if
   * that cannot be known; a long job then keeps no stages for resuming.
   */
  default boolean identify(Fingerprint fingerprint) throws IOException {
    return false;
  }

  /** Adds the counts of records that were read before the job that writes the files. */
  default void addEarlierCounts(Counters later) {}

  /** Whether every good record of the files becomes exactly one row. */
  boolean keepsRows();
}
