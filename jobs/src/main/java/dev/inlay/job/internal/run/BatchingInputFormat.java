package dev.inlay.job.internal.run;

import static java.util.Objects.requireNonNull;

import dev.inlay.job.internal.cluster.Capacity;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Lets a {@link SplitMapper} take rows straight from another InputFormat's reader, which is the
 * value of each record. Hadoop takes several locks for a record, to count it and to note the
 * progress, and for narrow rows that is a quarter of a mapper's time.
 */
public final class BatchingInputFormat extends InputFormat<Tuple, Object> {
  private static final String WRAPPED = "inlay.job.input-format";
  private static final String SHARING = "inlay.job.splits-share-tasks";

  /**
   * How many tasks share the splits of a job with a shuffle. By default the cluster's size decides.
   */
  private static final String MAPPERS = "inlay.sort.mappers";

  /** Wraps the job's InputFormat. Its mapper has to read through {@link SplitMapper#forEachRow}. */
  public static void wrap(Job job) {
    Configuration conf = job.getConfiguration();
    conf.set(WRAPPED, conf.get(MRJobConfig.INPUT_FORMAT_CLASS_ATTR));
    job.setInputFormatClass(BatchingInputFormat.class);
  }

  /** For a job without reducers whose tasks write no file for a split. */
  public static void letSplitsShareTasks(Job job) {
    job.getConfiguration().setBoolean(SHARING, true);
  }

  private static InputFormat<?, ?> wrapped(JobContext job) {
    Configuration conf = job.getConfiguration();
    return (InputFormat<?, ?>) ReflectionUtils.newInstance(conf.getClass(WRAPPED, null), conf);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException, InterruptedException {
    List<InputSplit> splits = wrapped(job).getSplits(job);
    Configuration conf = job.getConfiguration();
    // A task that writes its own files names them once. A user's split size is meant for a task.
    boolean oneEach =
        (job.getNumReduceTasks() == 0 && !conf.getBoolean(SHARING, false))
            || (conf.get(MAPPERS) == null
                && (LocalRunner.isLocal(conf) || conf.get(FileInputFormat.SPLIT_MAXSIZE) != null));
    if (oneEach) {
      return splits;
    }
    long bytes = 0;
    for (InputSplit split : splits) {
      bytes += split.getLength();
    }
    return SplitRun.deal(splits, conf.getInt(MAPPERS, Capacity.tasksFor(bytes, 1, conf)));
  }

  @Override
  public RecordReader<Tuple, Object> createRecordReader(InputSplit split, TaskAttemptContext task)
      throws IOException, InterruptedException {
    return new Reader(split, task);
  }

  /**
   * Reads the split that a {@link SplitRun} has come to, and ends with it until the run advances.
   */
  private static final class Reader extends RecordReader<Tuple, Object> {
    private final InputSplit whole;
    private TaskAttemptContext task;
    private @Nullable InputSplit opened;
    private @Nullable RecordReader<?, ?> reader;

    Reader(InputSplit whole, TaskAttemptContext task) {
      this.whole = whole;
      this.task = task;
    }

    /** Only this context tells a reader that a mapper takes its rows, so it need not copy them. */
    @Override
    public void initialize(InputSplit same, TaskAttemptContext mapper) {
      task = mapper;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Splits have no equality of their own.
    public boolean nextKeyValue() throws IOException, InterruptedException {
      InputSplit split = whole instanceof SplitRun run ? run.current() : whole;
      if (split != opened) {
        close();
        opened = split;
        reader = wrapped(task).createRecordReader(split, task);
        reader.initialize(split, task);
      }
      return requireNonNull(reader).nextKeyValue();
    }

    @Override
    public Tuple getCurrentKey() throws IOException, InterruptedException {
      return (Tuple) requireNonNull(reader).getCurrentKey();
    }

    @Override
    public Object getCurrentValue() {
      return requireNonNull(reader);
    }

    @Override
    public float getProgress() throws IOException, InterruptedException {
      float progress = reader == null ? 0 : reader.getProgress();
      return whole instanceof SplitRun run ? run.progress(progress) : progress;
    }

    @Override
    public void close() throws IOException {
      RecordReader<?, ?> open = reader;
      reader = null;
      if (open != null) {
        open.close();
      }
    }
  }
}
