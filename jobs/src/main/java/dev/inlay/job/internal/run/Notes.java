package dev.inlay.job.internal.run;

import java.io.IOException;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** The output of a job whose mappers only tell the client what they found, as numbered values. */
public final class Notes {
  private Notes() {}

  /** Takes each value, which is its own to keep. */
  public interface Visitor<V> {
    void visit(int number, V value) throws IOException;
  }

  /** Sets all but the input, which has to be set by now, and the mapper. */
  public static void emittedBy(Job job, Class<? extends Writable> values) {
    BatchingInputFormat.wrap(job);
    job.setNumReduceTasks(0);
    job.setOutputKeyClass(IntWritable.class);
    job.setOutputValueClass(values);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputPath(
        job, new Path(JobRunner.scratch(job.getConfiguration()), "samples"));
  }

  public static <V extends Writable> void forEach(Job job, Supplier<V> empty, Visitor<V> visitor)
      throws IOException {
    Path folder = FileOutputFormat.getOutputPath(job);
    Configuration conf = job.getConfiguration();
    for (FileStatus file :
        folder.getFileSystem(conf).listStatus(folder, path -> path.getName().startsWith("part"))) {
      try (var reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(file.getPath()))) {
        IntWritable number = new IntWritable();
        for (V value = empty.get(); reader.next(number, value); value = empty.get()) {
          visitor.visit(number.get(), value);
        }
      }
    }
  }
}
