package com.example.sales;

import dev.inlay.input.text.TupleTextInputFormat;
import dev.inlay.output.parquet.TupleParquetOutputFormat;
import dev.inlay.output.text.TupleTextOutputFormat;
import dev.inlay.shuffle.TupleShuffle;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Totals the sales of two shops, whose files differ, by item. Refunds are listed as well. */
public final class SalesJob extends Configured implements Tool {
  static final Schema SALE = Schema.parse("item:string,day:date,amount:double");
  static final Schema TOTAL = Schema.parse("item:string,total:double,latest:date");
  static final String REFUNDS = "refunds";

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new SalesJob(), args));
  }

  @Override
  public int run(String[] args) throws IOException, InterruptedException, ClassNotFoundException {
    if (args.length != 3) {
      System.err.println("Usage: hadoop jar sales.jar US_FILES GERMAN_FILES OUTPUT");
      return 2;
    }
    Job job = Job.getInstance(getConf(), "sales");
    job.setJarByClass(SalesJob.class);

    TupleTextInputFormat.builder(new Path(args[0]))
        .schema(SALE)
        .build()
        .addTo(job, SaleMapper.class);
    TupleTextInputFormat.builder(new Path(args[1]))
        .separator(";")
        .decimalComma(true)
        .dateFormats("dd.MM.yyyy")
        .header(true)
        .schema(Schema.parse("day:date,item:string,amount:double"))
        .build()
        .addTo(job, SaleMapper.class);

    // One call of the reducer gets an item's sales, the latest first.
    new TupleShuffle().keys(SALE).groupBy("item").descending("day").install(job);
    job.setMapOutputValueClass(NullWritable.class);
    job.setReducerClass(TotalReducer.class);

    TupleParquetOutputFormat.builder(new Path(args[2]), TOTAL).index("item").applyTo(job);
    MultipleOutputs.addNamedOutput(
        job, REFUNDS, TupleTextOutputFormat.class, Tuple.class, NullWritable.class);

    return job.waitForCompletion(true) ? 0 : 1;
  }
}
