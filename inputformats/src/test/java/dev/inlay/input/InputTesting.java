package dev.inlay.input;

import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.tuple.Tuple;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Ways to read an input as tasks and plain loops do. */
public final class InputTesting {
  private static final Configuration DEFAULTS = new Configuration();

  private InputTesting() {}

  public static Configuration conf() {
    DEFAULTS.size();
    return new Configuration(DEFAULTS);
  }

  public static Path path(File file) {
    return new Path(file.toURI());
  }

  public static Path write(File folder, String name, String text) throws IOException {
    File file = new File(folder, name);
    Files.createDirectories(file.toPath().getParent());
    Files.writeString(file.toPath(), text);
    return path(file);
  }

  /** Has DuckDB write a query's rows as Parquet. */
  public static Path parquet(File folder, String name, String query, String... options)
      throws SQLException {
    File file = new File(folder, name);
    String more = Arrays.stream(options).map(option -> ", " + option).collect(Collectors.joining());
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet" + more + ")");
    }
    return path(file);
  }

  public static List<Tuple> loop(Input input) throws IOException {
    try (TupleReader reader = input.open(conf())) {
      List<Tuple> rows = new ArrayList<>();
      for (Tuple row; (row = reader.next()) != null; ) {
        rows.add(row.copy());
      }
      return rows;
    }
  }

  public static List<String> texts(Input input) throws IOException {
    return loop(input).stream().map(Tuple::toString).toList();
  }

  public static Job job(Input input, long splitBytes) throws IOException {
    Job job = Job.getInstance(conf());
    FileInputFormat.setMaxInputSplitSize(job, splitBytes);
    input.applyTo(job);
    return job;
  }

  public static List<Tuple> inSplits(Input input, long splitBytes) throws Exception {
    Job job = job(input, splitBytes);
    List<Tuple> rows = new ArrayList<>();
    for (InputSplit split : new TupleInputFormat().getSplits(job)) {
      rows.addAll(task(job, split, new Counters()));
    }
    return rows;
  }

  /** One attempt at a split, which travels as bytes as it would to a cluster. */
  public static List<Tuple> task(Job job, InputSplit split, Counters counters) throws Exception {
    TupleSplit copy = new TupleSplit();
    byte[] bytes = WritableUtils.toByteArray((TupleSplit) split);
    copy.readFields(new DataInputStream(new ByteArrayInputStream(bytes)));
    TaskAttemptContext task =
        new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID(), reporter(counters));
    try (RecordReader<Tuple, NullWritable> reader =
        new TupleInputFormat().createRecordReader(copy, task)) {
      reader.initialize(copy, task);
      List<Tuple> rows = new ArrayList<>();
      while (reader.nextKeyValue()) {
        rows.add(reader.getCurrentKey().copy());
      }
      return rows;
    }
  }

  static StatusReporter reporter(Counters counters) {
    return new StatusReporter() {
      @Override
      public Counter getCounter(Enum<?> name) {
        return counters.findCounter(name);
      }

      @Override
      public Counter getCounter(String group, String name) {
        return counters.findCounter(group, name);
      }

      @Override
      public void progress() {}

      @Override
      public float getProgress() {
        return 0;
      }

      @Override
      public void setStatus(String status) {}
    };
  }
}
