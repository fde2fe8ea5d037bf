package dev.inlay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.opencsv.CSVParser;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.hadoop.io.AvroSerialization;
import org.apache.avro.mapred.AvroValue;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;
import org.apache.parquet.avro.AvroParquetOutputFormat;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * The same import from stock parts: TextInputFormat, opencsv, Avro rows in the shuffle and
 * AvroParquetOutputFormat, with a reducer for each core.
 */
public final class StockJob {
  private static final String SHAPE = "stock.shape";
  private static final String BOUNDARIES = "stock.boundaries";
  private static final int SAMPLED_KEYS = 200;

  private StockJob() {}

  /**
   * Takes Hadoop's options, a shape, a CSV file and a folder, and sorts the file into the folder.
   */
  public static void main(String[] words) throws Exception {
    GenericOptionsParser options = new GenericOptionsParser(words);
    String[] arguments = options.getRemainingArgs();
    Shape shape = Shape.valueOf(arguments[0]);
    Path input = new Path(arguments[1]);
    int cores = Runtime.getRuntime().availableProcessors();
    Job job = Job.getInstance(options.getConfiguration());
    job.setJarByClass(StockJob.class);
    Configuration conf = job.getConfiguration();
    conf.setEnum(SHAPE, shape);
    conf.set(BOUNDARIES, boundaries(input, shape, cores, conf));
    conf.setInt("mapreduce.local.map.tasks.maximum", cores);
    conf.setInt("mapreduce.local.reduce.tasks.maximum", cores);
    conf.setInt("mapreduce.client.completion.pollinterval", 10);

    org.apache.avro.Schema schema = new AvroRows(shape).schema;
    job.setInputFormatClass(TextInputFormat.class);
    FileInputFormat.addInputPath(job, input);
    job.setMapperClass(Parsing.class);
    job.setMapOutputKeyClass(LongWritable.class);
    AvroJob.setMapOutputValueSchema(job, schema);
    AvroSerialization.setDataModelClass(conf, GenericData.class);
    job.setPartitionerClass(ByRange.class);
    job.setNumReduceTasks(cores);
    job.setReducerClass(Unwrapping.class);
    job.setOutputFormatClass(AvroParquetOutputFormat.class);
    AvroParquetOutputFormat.setSchema(job, schema);
    ParquetOutputFormat.setCompression(job, CompressionCodecName.ZSTD);
    FileOutputFormat.setOutputPath(job, new Path(arguments[2]));
    if (!job.waitForCompletion(false)) {
      throw new IOException("The stock job failed.");
    }
  }

  /** The last key of each reducer. Hadoop's InputSampler would sample offsets, not keys. */
  private static String boundaries(Path file, Shape shape, int reducers, Configuration conf)
      throws IOException {
    long[] keys = new long[SAMPLED_KEYS];
    FileSystem files = file.getFileSystem(conf);
    long length = files.getFileStatus(file).getLen();
    try (FSDataInputStream in = files.open(file)) {
      for (int i = 0; i < keys.length; i++) {
        byte[] window = new byte[1 << 14];
        String text =
            new String(
                window,
                0,
                in.read(length / (keys.length + 2) * i, window, 0, window.length),
                UTF_8);
        String[] fields =
            text.substring(text.indexOf('\n') + 1).split(",", shape.keyPosition() + 2);
        keys[i] = Long.parseLong(fields[shape.keyPosition()].replace("\"", ""));
      }
    }
    Arrays.sort(keys);
    return IntStream.rangeClosed(1, reducers)
        .mapToObj(i -> String.valueOf(keys[(keys.length - 1) * i / reducers]))
        .collect(Collectors.joining(","));
  }

  static final class Parsing
      extends Mapper<LongWritable, Text, LongWritable, AvroValue<GenericRecord>> {
    @Override
    public void run(Mapper<LongWritable, Text, LongWritable, AvroValue<GenericRecord>>.Context task)
        throws IOException, InterruptedException {
      Shape shape = Shape.valueOf(task.getConfiguration().get(SHAPE));
      AvroRows rows = new AvroRows(shape);
      CSVParser parser = new CSVParser();
      while (task.nextKeyValue()) {
        boolean isHeader = task.getCurrentKey().get() == 0;
        if (!isHeader) {
          GenericRecord row = rows.parse(parser.parseLine(task.getCurrentValue().toString()));
          task.write(new LongWritable((Long) row.get(shape.keyPosition())), new AvroValue<>(row));
        }
      }
    }
  }

  static final class ByRange extends Partitioner<LongWritable, Object> implements Configurable {
    private Configuration conf = new Configuration(false);
    private long[] boundaries = {};

    @Override
    public void setConf(Configuration conf) {
      this.conf = conf;
      boundaries = Arrays.stream(conf.getStrings(BOUNDARIES)).mapToLong(Long::parseLong).toArray();
    }

    @Override
    public Configuration getConf() {
      return conf;
    }

    @Override
    public int getPartition(LongWritable key, Object row, int reducers) {
      int reducer = 0;
      while (reducer < reducers - 1 && key.get() > boundaries[reducer]) {
        reducer++;
      }
      return reducer;
    }
  }

  static final class Unwrapping
      extends Reducer<LongWritable, AvroValue<GenericRecord>, @Nullable Void, GenericRecord> {
    @Override
    protected void reduce(
        LongWritable key,
        Iterable<AvroValue<GenericRecord>> rows,
        Reducer<LongWritable, AvroValue<GenericRecord>, @Nullable Void, GenericRecord>.Context task)
        throws IOException, InterruptedException {
      for (AvroValue<GenericRecord> row : rows) {
        task.write(null, row.datum());
      }
    }
  }
}
