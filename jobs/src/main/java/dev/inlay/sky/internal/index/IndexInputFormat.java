package dev.inlay.sky.internal.index;

import dev.inlay.error.DataException;
import dev.inlay.input.TupleInputFormat;
import dev.inlay.input.internal.task.SplitReader;
import dev.inlay.internal.batch.BatchReader;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.sky.Pixel;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.geometry.Tiling;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Reads a value and a {@code _healpix_29} as that value, and the order and number of its pixel. */
public final class IndexInputFormat extends TupleInputFormat {
  @Override
  public RecordReader<Tuple, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new Reader(ParquetSettings.load(task.getConfiguration()).schema());
  }

  private static final class Reader extends RecordReader<Tuple, NullWritable>
      implements BatchReader {
    private final SplitReader source = new SplitReader();
    private final Tuple row;
    private Tiling pixels = Tiling.faces();
    private @Nullable Pixel latest;

    Reader(Schema schema) {
      row = new Tuple(schema);
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
      source.initialize(split, task);
      pixels = Tiling.load(IndexInput.pixelsFile(task.getConfiguration()), task.getConfiguration());
    }

    private Pixel holding(long index) throws DataException {
      if (latest == null || !latest.contains(index)) {
        int tile = index < 0 ? -1 : pixels.find(index);
        if (tile < 0) {
          throw new DataException(
              source.file()
                  + " has a row whose "
                  + Healpix.INDEX_COLUMN
                  + " is in no pixel of the catalog.");
        }
        latest = pixels.pixel(tile);
      }
      return latest;
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      if (!source.nextKeyValue()) {
        return false;
      }
      Pixel pixel = holding(source.row().isNull(1) ? -1 : source.row().getLong(1));
      row.copyValue(0, source.row(), 0);
      row.setLong(1, pixel.order());
      row.setLong(2, pixel.number());
      return true;
    }

    @Override
    public int read(ColumnVector[] columns, int at, int most) throws IOException {
      int rows = source.read(new ColumnVector[] {columns[0], columns[2]}, at, most);
      long[] orders = columns[1].values();
      long[] numbers = columns[2].values();
      for (int i = at; i < at + rows; i++) {
        Pixel pixel = holding(columns[2].isNull(i) ? -1 : numbers[i]);
        orders[i] = pixel.order();
        numbers[i] = pixel.number();
      }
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
