package com.example.sales;

import dev.inlay.shuffle.TupleSerialization;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mrunit.mapreduce.MapDriver;
import org.apache.hadoop.mrunit.mapreduce.ReduceDriver;
import org.junit.Test;

/** MRUnit copies rows by serializing them, so each driver is told the schemas. */
public class SalesTest {
  private static final Schema GERMAN = Schema.parse("day:date,item:string,amount:double");
  private static final LocalDate DAY = LocalDate.of(2024, 3, 1);
  private static final NullWritable NONE = NullWritable.get();

  @Test
  public void theMapperOrdersColumnsAndDropsRowsWithNoAmount() throws IOException {
    MapDriver<Tuple, NullWritable, Tuple, NullWritable> driver = new MapDriver<>(new SaleMapper());
    TupleSerialization.register(driver.getConfiguration(), GERMAN, SalesJob.SALE);

    driver
        .withInput(Tuple.of(GERMAN, DAY, "Tripod", 40.25), NONE)
        .withInput(Tuple.of(GERMAN, DAY, "Strap", null), NONE)
        .withOutput(Tuple.of(SalesJob.SALE, "Tripod", DAY, 40.25), NONE)
        .runTest();
  }

  @Test
  public void theReducerSumsAnItemsSales() throws IOException {
    ReduceDriver<Tuple, NullWritable, Tuple, NullWritable> driver =
        new ReduceDriver<>(new TotalReducer());
    TupleSerialization.register(driver.getConfiguration(), SalesJob.SALE, SalesJob.TOTAL);

    driver
        .withInput(Tuple.of(SalesJob.SALE, "Tripod", DAY, 40.25), List.of(NONE, NONE))
        .withOutput(Tuple.of(SalesJob.TOTAL, "Tripod", 80.5, DAY), NONE)
        .runTest();
  }
}
