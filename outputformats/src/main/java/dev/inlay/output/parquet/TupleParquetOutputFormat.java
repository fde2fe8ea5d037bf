package dev.inlay.output.parquet;

import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.output.WriteMode;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.internal.OutputKeys;
import dev.inlay.output.internal.PartFileWriter;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.SingleFileWriter;
import dev.inlay.output.parquet.internal.TaskFiles;
import dev.inlay.output.parquet.internal.TupleFileWriter;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.output.parquet.internal.page.Encodings;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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
 * <pre>{@code
 * TupleParquetOutputFormat.builder(new Path("visits"), Schema.parse("day:date,visits:long"))
 *     .index("day")
 *     .applyTo(job);
 * }</pre>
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
      Codec codec = ParquetSettings.loadCodec(conf);
      return new PartFileWriter(
          task,
          conf,
          PathOutputCommitterFactory.createCommitter(FileOutputFormat.getOutputPath(task), task),
          ".parquet",
          (out, schema) -> new SingleFileWriter(out, schema, codec, memory));
    }
    TupleFileWriter writer =
        new TupleFileWriter(DatasetCommitter.settings(conf), new TaskFiles(task), memory);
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

  /** Sets the {@code inlay.output.*} keys of a job. One that is not given is left as it is. */
  public static final class Builder {
    private final Path folder;
    private final List<Consumer<Configuration>> given = new ArrayList<>();

    private Builder(Path folder, Schema schema) {
      this.folder = folder;
      given.add(conf -> ConfText.set(conf, OutputKeys.SCHEMA, schema.toString()));
    }

    /**
     * The columns whose bounds the manifest records; none by default. Unlike the index of an
     * import, this does not sort: rows stay in the order that the tasks write them.
     */
    public Builder index(String... columns) {
      return setList(OutputKeys.INDEX, List.of(columns));
    }

    /** {@code zstd} (the default), {@code snappy}, {@code gzip}, {@code lz4} or {@code none}. */
    public Builder compression(String name) {
      Codec codec =
          ConfValues.parse("TupleParquetOutputFormat.Builder.compression()", name, Codec::named);
      return set(conf -> ParquetSettings.storeCodec(conf, codec));
    }

    /**
     * {@code plain} (the default) uses dictionaries and plain values, which every reader has.
     * {@code compact} also allows delta and byte-stream split encodings, for smaller files.
     */
    public Builder encoding(String name) {
      Encodings encodings =
          ConfValues.parse("TupleParquetOutputFormat.Builder.encoding()", name, Encodings::named);
      return set(conf -> conf.setEnum(ParquetSettings.ENCODING, encodings));
    }

    /** The columns that get a Bloom filter in each row group; none by default. */
    public Builder bloomFilters(String... columns) {
      return setList(ParquetSettings.BLOOM_FILTERS, List.of(columns));
    }

    /** The most rows in a file. With neither limit, a file is at most 256 MiB. */
    public Builder rowsPerPartition(long rows) {
      return set(conf -> conf.setLong(ParquetSettings.ROW_LIMIT, rows));
    }

    /** The most bytes in a file on disk, unless it holds a single row. */
    public Builder bytesPerPartition(long bytes) {
      return set(conf -> conf.setLong(ParquetSettings.BYTE_LIMIT, bytes));
    }

    /**
     * Keeps these columns in the names of folders, as Hive does. An append takes the dataset's. A
     * task makes the fewest files if it writes each folder's rows together.
     */
    public Builder partitionBy(String... columns) {
      return setList(OutputKeys.PARTITION_BY, List.of(columns));
    }

    /**
     * Whether the job replaces the partitions that get rows, and keeps the others; false by
     * default.
     */
    public Builder overwritePartitions(boolean replace) {
      return set(conf -> conf.setBoolean(OutputKeys.OVERWRITE_PARTITIONS, replace));
    }

    /** What to do if the folder holds a dataset already. By default the job is refused. */
    public Builder mode(WriteMode mode) {
      return set(conf -> conf.setEnum(OutputKeys.MODE, mode));
    }

    /** Makes this dataset the job's output. */
    public void applyTo(Job job) {
      given.forEach(setting -> setting.accept(job.getConfiguration()));
      // Refuses an unknown column now, and not when the job is submitted.
      DatasetCommitter.settings(job.getConfiguration());
      FileOutputFormat.setOutputPath(job, folder);
      job.setOutputFormatClass(TupleParquetOutputFormat.class);
      job.setOutputKeyClass(Tuple.class);
      job.setOutputValueClass(NullWritable.class);
    }

    private Builder setList(String key, List<String> values) {
      return set(conf -> ConfText.setList(conf, key, values));
    }

    private Builder set(Consumer<Configuration> setting) {
      given.add(setting);
      return this;
    }
  }
}
