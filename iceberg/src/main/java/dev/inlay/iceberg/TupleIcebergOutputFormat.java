package dev.inlay.iceberg;

import dev.inlay.error.CommitConflictException;
import dev.inlay.iceberg.internal.IcebergService;
import dev.inlay.iceberg.internal.TableRows;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.table.ManagedTable;
import dev.inlay.internal.table.Target;
import dev.inlay.output.WriteMode;
import dev.inlay.output.internal.AppendCheck;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.internal.OutputKeys;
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

/**
 * Writes a job's tuples to an Iceberg table, as one snapshot when the job commits. It does not
 * sort: a task makes the fewest files if it writes each partition's rows together.
 *
 * <p>Start with {@link #inFolder} or {@link #inCatalog}.
 */
public final class TupleIcebergOutputFormat extends OutputFormat<Tuple, NullWritable> {
  private static final String TABLE = "inlay.output.table";

  /** Starts to describe a table of these columns in a folder. */
  public static Builder inFolder(Path folder, Schema schema) {
    return new Builder(schema)
        .set(conf -> conf.set(FileOutputFormat.OUTDIR, folder.toString()))
        .set(conf -> conf.unset(TABLE));
  }

  /**
   * The same for a table such as {@code shop.visits}, in the catalog that the job's {@code
   * inlay.catalog.*} keys set up.
   */
  public static Builder inCatalog(String name, Schema schema) {
    return new Builder(schema).set(conf -> ConfText.set(conf, TABLE, name));
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    try (ManagedTable table = open(conf)) {
      DatasetCommitter.checkOutput(job, table);
      conf.set(FileOutputFormat.OUTDIR, table.location().toString());
      TableRows.store(design(table, conf), conf);
    }
  }

  private static ManagedTable open(Configuration conf) throws IOException {
    String name = ConfText.get(conf, TABLE);
    return name != null
        ? new IcebergService().inCatalog(name, conf)
        : new IcebergService()
            .inFolder(new Path(OutputKeys.required(conf, FileOutputFormat.OUTDIR)), conf);
  }

  private static ManagedTable.Design design(ManagedTable table, Configuration conf)
      throws IOException {
    Schema columns = table.storable(OutputKeys.schema(conf));
    Schema old = table.columns();
    if (old != null) {
      AppendCheck.checkColumnsByName(new Target(table.location(), conf), old, columns);
    }
    ManagedTable.Design design =
        table.design(
            old == null ? columns : old,
            ConfText.getList(conf, OutputKeys.PARTITION_BY),
            ConfText.getList(conf, OutputKeys.INDEX));
    DatasetCommitter.checkReplacing(conf, design.partitionBy());
    return design;
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext task) {
    return new DatasetCommitter(
        task,
        conf -> {
          ManagedTable table = open(conf);
          if (!TableRows.follow(design(table, conf), conf)) {
            table.close();
            throw new CommitConflictException(
                "The table's columns or partitioning have changed since the job was submitted.");
          }
          return table;
        });
  }

  @Override
  public RecordWriter<Tuple, NullWritable> getRecordWriter(TaskAttemptContext task)
      throws IOException {
    return new TableRows(task);
  }

  /**
   * Sets the {@code inlay.output.*} keys of a job. Those for limits, compression and Bloom filters
   * apply too.
   */
  public static final class Builder {
    private final List<Consumer<Configuration>> given = new ArrayList<>();

    private Builder(Schema schema) {
      set(conf -> ConfText.set(conf, OutputKeys.SCHEMA, schema.toString()));
    }

    /**
     * For a new table: columns, or transforms of them such as {@code day(at)} and {@code
     * bucket[16](id)}.
     */
    public Builder partitionBy(String... columns) {
      return set(conf -> ConfText.setList(conf, OutputKeys.PARTITION_BY, List.of(columns)));
    }

    /** For a new table, its sort order. A file is marked as sorted only if its rows came so. */
    public Builder index(String... columns) {
      return set(conf -> ConfText.setList(conf, OutputKeys.INDEX, List.of(columns)));
    }

    /** What to do if the table exists. By default the job is refused. */
    public Builder mode(WriteMode mode) {
      return set(conf -> conf.setEnum(OutputKeys.MODE, mode));
    }

    /**
     * Whether the job replaces the partitions that get rows, and keeps the others; false by
     * default.
     */
    public Builder overwritePartitions(boolean replace) {
      return set(conf -> conf.setBoolean(OutputKeys.OVERWRITE_PARTITIONS, replace));
    }

    /** Makes this table the job's output. It asks the catalog where the table is. */
    public void applyTo(Job job) throws IOException {
      given.forEach(setting -> setting.accept(job.getConfiguration()));
      try (ManagedTable table = open(job.getConfiguration())) {
        job.getConfiguration().set(FileOutputFormat.OUTDIR, table.location().toString());
      }
      job.setOutputFormatClass(TupleIcebergOutputFormat.class);
      job.setOutputKeyClass(Tuple.class);
      job.setOutputValueClass(NullWritable.class);
    }

    private Builder set(Consumer<Configuration> setting) {
      given.add(setting);
      return this;
    }
  }
}
