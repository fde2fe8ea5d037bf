package dev.inlay.iceberg.internal;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.expression.Expression;
import dev.inlay.internal.table.Limits;
import dev.inlay.internal.table.ManagedTable;
import dev.inlay.internal.value.Conversions;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.internal.OutputKeys;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.Steering;
import dev.inlay.output.parquet.internal.TaskFiles;
import dev.inlay.output.parquet.internal.TupleFileWriter;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Writes a task's tuples as the data files of a table, by the design that the job's client made.
 */
public final class TableRows extends RecordWriter<Tuple, NullWritable> {
  private static final String PREFIX = "inlay.planned.iceberg.";

  /** A writer shares the heap with the task's own code, and on the local runner with others. */
  private static final int HEAP_SHARES = 8;

  private final TaskAttemptContext task;
  private final Schema given;
  private final int[] origins;
  private final List<Conversions.Conversion> conversions = new ArrayList<>();
  private final List<Expression.Compiled> steering = new ArrayList<>();
  private final Tuple row;
  private final TupleFileWriter writer;

  public TableRows(TaskAttemptContext task) throws IOException {
    this.task = task;
    Configuration conf = task.getConfiguration();
    given = OutputKeys.schema(conf);
    Schema table = Schema.parse(requireNonNull(ConfText.get(conf, PREFIX + "schema")));
    origins = given.positions(table.names());
    for (int i = 0; i < origins.length; i++) {
      conversions.add(
          requireNonNull(Conversions.between(given.column(origins[i]), table.column(i))));
    }
    List<Column> columns = new ArrayList<>(table.columns());
    List<String> names = ConfText.getList(conf, PREFIX + "steering");
    for (String text : ConfText.getList(conf, PREFIX + "expressions")) {
      Expression.Compiled formula = new Expression(text, "The table's transform").compile(table);
      columns.add(Column.of(names.get(steering.size()), formula.type()));
      steering.add(formula);
    }
    row = new Tuple(Schema.of(columns));
    Limits limits =
        DatasetCommitter.limits(conf)
            .or(new Limits(Long.MAX_VALUE, conf.getLong(PREFIX + "bytes", Long.MAX_VALUE)));
    ParquetSettings settings =
        ParquetSettings.load(conf)
            .withLimits(limits.rows(), limits.bytes())
            .withIndex(ConfText.getList(conf, PREFIX + "index"))
            .withSteering(new Steering(0, names, fieldIds(conf)))
            .forSchema(row.schema())
            .partitionedBy(ConfText.getList(conf, PREFIX + "partition-by"));
    writer =
        new TupleFileWriter(
            settings, new TaskFiles(task), Runtime.getRuntime().maxMemory() / HEAP_SHARES);
  }

  /** Leaves a design for the tasks. */
  public static void store(ManagedTable.Design design, Configuration conf) {
    ConfText.set(conf, PREFIX + "schema", design.schema().toString());
    ConfText.setList(conf, PREFIX + "steering", List.copyOf(design.steering().keySet()));
    ConfText.setList(conf, PREFIX + "expressions", List.copyOf(design.steering().values()));
    ConfText.setList(conf, PREFIX + "partition-by", design.partitionBy());
    ConfText.setList(conf, PREFIX + "index", design.index());
    ConfText.setList(
        conf, PREFIX + "ids", design.fieldIds().stream().map(String::valueOf).toList());
    conf.setLong(PREFIX + "bytes", design.limits().bytes());
  }

  /** Whether the tasks' files fit this design. */
  public static boolean follow(ManagedTable.Design design, Configuration conf) {
    return design.fieldIds().equals(fieldIds(conf))
        && List.copyOf(design.steering().values())
            .equals(ConfText.getList(conf, PREFIX + "expressions"));
  }

  private static List<Integer> fieldIds(Configuration conf) {
    return ConfText.getList(conf, PREFIX + "ids").stream().map(Integer::valueOf).toList();
  }

  @Override
  public void write(Tuple from, NullWritable nothing) throws IOException {
    if (!from.schema().equals(given)) {
      throw new IllegalArgumentException(
          "A row has the columns " + from.schema() + ", but the output has " + given);
    }
    for (int i = 0; i < origins.length; i++) {
      if (!conversions.get(i).convert(from, origins[i], row, i)) {
        throw new DataException(
            "The row %.300s does not fit the table's column %s.".formatted(from, row.column(i)));
      }
    }
    for (int i = 0; i < steering.size(); i++) {
      row.copyValue(origins.length + i, steering.get(i).evaluate(row), 0);
    }
    writer.write(row);
  }

  @Override
  public void close(TaskAttemptContext closing) throws IOException {
    try (writer) {
      DatasetCommitter.record(task, /* order= */ 0, writer.finish());
    }
  }
}
