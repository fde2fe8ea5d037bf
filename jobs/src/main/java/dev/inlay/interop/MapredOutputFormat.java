package dev.inlay.interop;

import dev.inlay.error.UsageException;
import dev.inlay.interop.internal.Contexts;
import dev.inlay.output.parquet.TupleParquetOutputFormat;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * {@link TupleParquetOutputFormat} for a job on {@code org.apache.hadoop.mapred}. It is set up by
 * the same output path and {@code inlay.output.*} keys, and needs {@link MapredCommitter}.
 *
 * <pre>{@code
 * var visits = new org.apache.hadoop.mapred.JobConf(conf);
 * visits.setOutputFormat(MapredOutputFormat.class);
 * visits.setOutputCommitter(MapredCommitter.class);
 * org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(visits, new Path("visits"));
 * visits.set("inlay.output.schema", "day:date,visits:long");
 * }</pre>
 */
public final class MapredOutputFormat implements OutputFormat<Tuple, NullWritable> {
  @Override
  public void checkOutputSpecs(@Nullable FileSystem unused, JobConf job) throws IOException {
    // It is too late to set it: the local runner has its own copy of the configuration by now.
    if (!(job.getOutputCommitter() instanceof MapredCommitter)) {
      throw new UsageException(
          "A dataset needs its own committer. Set mapred.output.committer.class to %s."
              .formatted(MapredCommitter.class.getName()));
    }
    new TupleParquetOutputFormat().checkOutputSpecs(Contexts.job(job));
  }

  @Override
  public RecordWriter<Tuple, NullWritable> getRecordWriter(
      @Nullable FileSystem unused, JobConf task, String name, @Nullable Progressable progress)
      throws IOException {
    if (!name.matches("part-\\d+")) {
      throw new UsageException(
          "Under org.apache.hadoop.mapred, a dataset has to be the job's own output, and cannot be"
              + " a named one.");
    }
    TaskAttemptContext context = Contexts.task(task);
    var rows = new TupleParquetOutputFormat().getRecordWriter(context);
    return new RecordWriter<>() {
      @Override
      public void write(Tuple row, NullWritable nothing) throws IOException {
        try {
          rows.write(row, nothing);
        } catch (InterruptedException e) {
          throw interrupted();
        }
      }

      @Override
      public void close(Reporter reporter) throws IOException {
        try {
          rows.close(context);
        } catch (InterruptedException e) {
          throw interrupted();
        }
      }
    };
  }

  private static IOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("The write was interrupted.");
  }
}
