package dev.inlay.interop;

import dev.inlay.input.TupleInputFormat;
import dev.inlay.input.internal.task.SplitReader;
import dev.inlay.interop.internal.Contexts;
import dev.inlay.interop.internal.MapredReader;
import dev.inlay.interop.internal.MapredSplit;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * {@link TupleInputFormat} for a job on {@code org.apache.hadoop.mapred}. It is set up by the same
 * input paths and {@code inlay.input.*} keys.
 *
 * <pre>{@code
 * var sales = new org.apache.hadoop.mapred.JobConf(conf);
 * sales.setInputFormat(MapredInputFormat.class);
 * org.apache.hadoop.mapred.FileInputFormat.setInputPaths(sales, new Path("sales"));
 * sales.set("inlay.input.columns", "day,amount");
 * }</pre>
 */
public final class MapredInputFormat implements InputFormat<Tuple, NullWritable> {
  /** Ignores the hint: splits are sized by {@code mapreduce.input.fileinputformat.split.*}. */
  @Override
  public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
    return MapredSplit.of(new TupleInputFormat().getSplits(Contexts.job(job)));
  }

  @Override
  public RecordReader<Tuple, NullWritable> getRecordReader(
      InputSplit split, JobConf task, Reporter reporter) throws IOException {
    SplitReader rows = new SplitReader();
    return new MapredReader<>(rows, split, task, reporter) {
      @Override
      public Tuple createKey() {
        return new Tuple(rows.row().schema());
      }

      @Override
      public NullWritable createValue() {
        return NullWritable.get();
      }

      @Override
      protected void fill(Tuple row, NullWritable nothing) {
        row.copyFrom(rows.row());
      }
    };
  }
}
