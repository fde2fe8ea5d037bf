package dev.inlay.output.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.compression.Compression;
import dev.inlay.internal.fs.Store;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.jspecify.annotations.Nullable;

/**
 * A task's {@code part-00000} file, opened at its first row. Part 0 is written even if it has no
 * rows, so that an empty result still shows its columns.
 */
public final class PartFileWriter extends RecordWriter<Tuple, NullWritable> {
  /** MultipleOutputs sets this to the name of a named output. */
  public static final String BASE_NAME = "mapreduce.output.basename";

  private static final String PART = "part";

  /** Starts a file of some format. */
  public interface Opener {
    RowWriter open(OutputStream out, Schema schema) throws IOException;
  }

  private final TaskAttemptContext context;
  private final Path folder;
  private final String extension;
  private final Opener opener;
  private final boolean mainOutput;
  private @Nullable Schema schema;
  private @Nullable RowWriter writer;

  /** Takes the context's configuration with the format's own settings laid over it. */
  public PartFileWriter(
      TaskAttemptContext context,
      Configuration settings,
      OutputCommitter committer,
      String extension,
      Opener opener)
      throws IOException {
    this.context = context;
    this.folder = ((PathOutputCommitter) committer).getWorkPath();
    this.extension = extension;
    this.opener = opener;
    this.mainOutput =
        !isNamedOutput(settings)
            && (context.getNumReduceTasks() == 0
                || context.getTaskAttemptID().getTaskType() == TaskType.REDUCE);
    // A named output of MultipleOutputs has the schema of whatever is sent to it.
    boolean declared = mainOutput && settings.get(OutputKeys.SCHEMA) != null;
    this.schema = declared ? OutputKeys.schema(settings) : null;
  }

  /** A file that is compressed as a whole, if the settings say so. */
  public static PartFileWriter compressed(
      TaskAttemptContext context,
      Configuration settings,
      OutputCommitter committer,
      String extension,
      Opener opener)
      throws IOException {
    Compression compression = OutputKeys.compression(settings);
    return new PartFileWriter(
        context,
        settings,
        committer,
        extension + compression.suffix(),
        (out, schema) -> opener.open(compression.compress(out), schema));
  }

  public static boolean isNamedOutput(Configuration conf) {
    return !conf.get(BASE_NAME, PART).equals(PART);
  }

  @Override
  public void write(Tuple row, NullWritable nothing) throws IOException {
    accept(row.schema());
    if (writer == null) {
      writer = open(row.schema());
    }
    writer.write(row);
  }

  /** As {@link RowWriter#write(Batch)}, for rows of the same columns as the last. */
  public void write(Batch rows) throws IOException {
    Objects.requireNonNull(writer).write(rows);
  }

  @Override
  public void close(TaskAttemptContext unused) throws IOException {
    if (writer == null && schema != null && partNumber() == 0) {
      writer = open(schema);
    }
    if (writer != null) {
      writer.close();
    }
  }

  @SuppressWarnings("ReferenceEquality") // Only a shortcut: rows mostly share one instance.
  private void accept(Schema given) throws DataException {
    if (given == schema) {
      return;
    }
    if (schema != null && !SchemaFile.describe(schema).equals(SchemaFile.describe(given))) {
      throw new DataException(
          "A row has the columns %s, but the output has %s.".formatted(given, schema));
    }
    schema = given;
  }

  private int partNumber() {
    int task = context.getTaskAttemptID().getTaskID().getId();
    return context.getConfiguration().getInt(OutputKeys.PART_NUMBER, task);
  }

  private RowWriter open(Schema columns) throws IOException {
    Configuration conf = context.getConfiguration();
    String name =
        mainOutput
            ? String.format(Locale.ROOT, "%s-%05d%s", PART, partNumber(), extension)
            : FileOutputFormat.getUniqueFile(context, conf.get(BASE_NAME, PART), extension);
    Path file = new Path(folder, name);
    OutputStream out = Store.of(file, conf).createData(file);
    try {
      return opener.open(out, columns);
    } catch (IOException | RuntimeException e) {
      out.close();
      throw e;
    }
  }
}
