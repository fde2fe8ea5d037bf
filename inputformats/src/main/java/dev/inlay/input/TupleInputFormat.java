package dev.inlay.input;

import dev.inlay.input.internal.listing.OwnOutput;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.CurrentFile;
import dev.inlay.input.internal.task.PlannedJob;
import dev.inlay.input.internal.task.SplitReader;
import dev.inlay.input.spi.Format;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.slf4j.LoggerFactory;

/**
 * Reads files of any {@link Format} as tuples. Set it up with {@link Input#applyTo}, or with {@link
 * FileInputFormat}'s input paths and {@code inlay.input.*} keys.
 *
 * <pre>{@code
 * job.setInputFormatClass(TupleInputFormat.class);
 * job.getConfiguration().set("mapreduce.input.fileinputformat.inputdir", "sales");
 * job.getConfiguration().set("inlay.input.columns", "day,amount");
 * }</pre>
 *
 * <p>It combines small files, splits large ones, matches columns by name and applies the {@link
 * DataPolicy}. A mapper gets the same tuple again and again. Any other caller, such as Spark's
 * {@code newAPIHadoopFile}, gets a new one for each row.
 */
public class TupleInputFormat extends InputFormat<Tuple, NullWritable> {
  private static final long DEFAULT_SPLIT_BYTES = 128L << 20;

  /**
   * The file that a mapper's current row came from. Ask in {@code map}, since small files share a
   * split.
   *
   * @param task the context's configuration, or the {@code JobConf} that {@code configure} got
   * @throws IllegalStateException before the first row of a split of several files
   */
  public static Path currentFile(Configuration task) {
    return CurrentFile.of(task);
  }

  /** The input that the job's keys describe. A subclass may add options of its own. */
  protected Input configured(JobContext job) {
    return JobInputs.load(job.getConfiguration());
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    if (PlannedJob.isIn(conf)) {
      return new ArrayList<>(PlannedJob.splits(conf));
    }
    long bytes = Math.max(DEFAULT_SPLIT_BYTES, conf.getLong(FileInputFormat.SPLIT_MINSIZE, 0));
    String output = conf.get(FileOutputFormat.OUTDIR);
    if (output != null) {
      conf = new Configuration(conf);
      OwnOutput.declare(conf, new Path(output));
    }
    List<InputSplit> splits = new ArrayList<>();
    for (Input input : JobInputs.resolve(configured(job), conf)) {
      ScanPlan plan = ScanPlan.of(input, conf);
      plan.warnings().forEach(LoggerFactory.getLogger(TupleInputFormat.class)::warn);
      plan.obtainTokens(job);
      splits.addAll(plan.standaloneSplits(conf.getLong(FileInputFormat.SPLIT_MAXSIZE, bytes)));
    }
    return splits;
  }

  @Override
  public RecordReader<Tuple, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new SplitReader();
  }
}
