package dev.inlay.output.parquet;

import dev.inlay.output.WriteMode;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.internal.OutputKeys;
import dev.inlay.output.internal.PartFileWriter;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.SingleFileWriter;
import dev.inlay.output.parquet.internal.TaskFiles;
import dev.inlay.output.parquet.internal.TupleFileWriter;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;

/**
 * Writes a job's tuples as a dataset: Parquet files with statistics and page indexes, and a
 * manifest of their sizes and bounds. The dataset appears whole when the job commits, or not at
 * all.
 *
 * <p>Rows stay in the order that each task writes them, and files in the order of the tasks.
 *
 * <p>As a named output of {@code MultipleOutputs} it writes plain Parquet files, with the columns
 * of their first row.
 */
public final class TupleParquetOutputFormat extends OutputFormat<Tuple, NullWritable> {
  /** A writer shares the heap with the task's own code, and on the local runner with others. */
  private static final int HEAP_SHARES = 8;

  /** Starts to describe a dataset of these columns in this folder. */
  public static Builder builder(Path folder, Schema schema) {
    return new Builder(folder, schema);
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    ParquetSettings.load(job.getConfiguration()).store(job.getConfiguration());
    DatasetCommitter.checkOutput(job);
    // A dataset names its own files, and a task takes this key for the sign of a named output.
    job.getConfiguration().unset(PartFileWriter.BASE_NAME);
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext task) throws IOException {
    return new DatasetCommitter(task);
  }

  @Override
  public RecordWriter<Tuple, NullWritable> getRecordWriter(TaskAttemptContext task)
      throws IOException {
    Configuration conf = task.getConfiguration();
    long memory = Runtime.getRuntime().maxMemory() / HEAP_SHARES;
    if (PartFileWriter.isNamedOutput(conf)) {
      Codec codec = Codec.named(conf.get(OutputKeys.COMPRESSION, "zstd"));
      return new PartFileWriter(
          task,
          conf,
          PathOutputCommitterFactory.createCommitter(FileOutputFormat.getOutputPath(task), task),
          ".parquet",
          (out, schema) -> new SingleFileWriter(out, schema, codec, memory));
    }
    TupleFileWriter writer =
        new TupleFileWriter(ParquetSettings.load(conf), new TaskFiles(task), memory);
    return new RecordWriter<>() {
      @Override
      public void write(Tuple row, NullWritable nothing) throws IOException {
        writer.write(row);
      }

      @Override
      public void close(TaskAttemptContext closing) throws IOException {
        try (writer) {
          DatasetCommitter.record(task, /* order= */ 0, writer.finish());
        }
      }
    };
  }

  /** Sets the {@code inlay.output.*} keys of a job. */
  public static final class Builder {
    private final Path folder;
    private final Schema schema;
    private List<String> index = List.of();
    private List<String> bloomFilters = List.of();
    private Codec codec = Codec.ZSTD;
    private long rowLimit = ParquetSettings.UNLIMITED;
    private long byteLimit = ParquetSettings.UNLIMITED;
    private WriteMode mode = WriteMode.CREATE;

    private Builder(Path folder, Schema schema) {
      this.folder = folder;
      this.schema = schema;
    }

    /** The columns whose bounds the manifest records; none by default. This does not sort. */
    public Builder index(String... columns) {
      index = List.of(columns);
      return this;
    }

    /** {@code zstd} (the default), {@code snappy}, {@code gzip}, {@code lz4} or {@code none}. */
    public Builder compression(String name) {
      codec = Codec.named(name);
      return this;
    }

    /** The columns that get a Bloom filter in each row group; none by default. */
    public Builder bloomFilters(String... columns) {
      bloomFilters = List.of(columns);
      return this;
    }

    /** The most rows in a file. With neither limit, a file is at most 256 MiB. */
    public Builder rowsPerPartition(long rows) {
      rowLimit = rows;
      return this;
    }

    /** The most bytes in a file on disk, unless it holds a single row. */
    public Builder bytesPerPartition(long bytes) {
      byteLimit = bytes;
      return this;
    }

    /** What to do if the folder holds a dataset already. By default the job is refused. */
    public Builder mode(WriteMode mode) {
      this.mode = mode;
      return this;
    }

    /** Makes this dataset the job's output. */
    public void applyTo(Job job) {
      new ParquetSettings(schema, index, codec, rowLimit, byteLimit, bloomFilters)
          .store(job.getConfiguration());
      job.getConfiguration().set("inlay.output.mode", mode.name());
      FileOutputFormat.setOutputPath(job, folder);
      job.setOutputFormatClass(TupleParquetOutputFormat.class);
      job.setOutputKeyClass(Tuple.class);
      job.setOutputValueClass(NullWritable.class);
    }
  }
}
