package com.example.sales;

import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;

/** Sums an item's sales, and copies its refunds to a named output with a schema of its own. */
public final class TotalReducer extends Reducer<Tuple, NullWritable, Tuple, NullWritable> {
  private MultipleOutputs<Tuple, NullWritable> named;

  @Override
  protected void setup(Context context) {
    named = new MultipleOutputs<>(context);
  }

  @Override
  protected void reduce(Tuple sale, Iterable<NullWritable> sales, Context context)
      throws IOException, InterruptedException {
    Object latest = sale.get("day");
    double total = 0;
    // The key changes as the values advance.
    for (NullWritable none : sales) {
      total += sale.getDouble("amount");
      if (sale.getDouble("amount") < 0) {
        named.write(SalesJob.REFUNDS, sale, none);
      }
    }
    context.write(Tuple.of(SalesJob.TOTAL, sale.get("item"), total, latest), NullWritable.get());
  }

  @Override
  protected void cleanup(Context context) throws IOException, InterruptedException {
    named.close();
  }
}
