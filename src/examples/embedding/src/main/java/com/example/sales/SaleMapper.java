package com.example.sales;

import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Puts either shop's columns in one order, and drops the rows that have no amount. */
public final class SaleMapper extends Mapper<Tuple, NullWritable, Tuple, NullWritable> {
  private final Tuple sale = new Tuple(SalesJob.SALE);

  @Override
  protected void map(Tuple row, NullWritable none, Context context)
      throws IOException, InterruptedException {
    if (row.isNull("amount")) {
      return;
    }
    for (String column : SalesJob.SALE.names()) {
      sale.set(column, row.get(column));
    }
    context.write(sale, none);
  }
}
