package dev.inlay.output;

import dev.inlay.tuple.Tuple;
import java.io.File;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Drives a job's output format through one reduce task, as Hadoop would. */
public final class TaskRun {
  private TaskRun() {}

  @SuppressWarnings("unchecked")
  public static void write(Job job, File folder, int task, List<Tuple> rows) throws Exception {
    FileOutputFormat.setOutputPath(job, new Path(folder.toURI()));
    TaskAttemptContext context =
        new TaskAttemptContextImpl(
            job.getConfiguration(), new TaskAttemptID("test", 1, TaskType.REDUCE, task, 0));
    OutputFormat<Tuple, NullWritable> format =
        (OutputFormat<Tuple, NullWritable>)
            job.getOutputFormatClass().getConstructor().newInstance();
    OutputCommitter committer = format.getOutputCommitter(context);
    committer.setupJob(context);
    RecordWriter<Tuple, NullWritable> writer = format.getRecordWriter(context);
    for (Tuple row : rows) {
      writer.write(row, NullWritable.get());
    }
    writer.close(context);
    committer.commitTask(context);
    committer.commitJob(context);
  }
}
