package dev.inlay.sky.internal.rows;

import dev.inlay.input.TupleInputFormat;
import dev.inlay.input.internal.task.SplitReader;
import dev.inlay.internal.batch.BatchReader;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Reads a planned input as the rows of a catalog, with {@code _healpix_29} in front. */
public final class IndexedInputFormat extends TupleInputFormat {
  @Override
  public RecordReader<Tuple, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    Configuration conf = task.getConfiguration();
    return new Reader(ParquetSettings.load(conf).schema(), conf);
  }

  private static final class Reader extends RecordReader<Tuple, NullWritable>
      implements BatchReader {
    private final SplitReader source = new SplitReader();
    private final Tuple row;
    private final Positions positions;

    /** Where each column after the index is in the source's rows. */
    private int[] origins = {};

    Reader(Schema schema, Configuration conf) {
      row = new Tuple(schema);
      positions = Positions.load(schema, conf);
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
      source.initialize(split, task);
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      if (!source.nextKeyValue()) {
        return false;
      }
      Tuple read = source.getCurrentKey();
      if (origins.length == 0) {
        origins = read.schema().positions(row.schema().names().subList(1, row.size()));
      }
      for (int i = 0; i < origins.length; i++) {
        row.copyValue(i + 1, read, origins[i]);
      }
      row.setLong(0, positions.index(row));
      return true;
    }

    @Override
    public int read(ColumnVector[] columns, int at, int most) throws IOException {
      // A column that is left out would have nowhere to go.
      if (origins.length != source.row().size()) {
        return 0;
      }
      int rows = source.read(Arrays.copyOfRange(columns, 1, columns.length), at, most);
      positions.index(columns, at, at + rows, columns[0].values());
      return rows;
    }

    @Override
    public Tuple getCurrentKey() {
      return row;
    }

    @Override
    public NullWritable getCurrentValue() {
      return NullWritable.get();
    }

    @Override
    public float getProgress() {
      return source.getProgress();
    }

    @Override
    public void close() throws IOException {
      source.close();
    }
  }
}
