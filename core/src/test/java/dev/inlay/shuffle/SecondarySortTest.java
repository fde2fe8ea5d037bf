package dev.inlay.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mrunit.mapreduce.MapReduceDriver;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Someone's own job: each station's visits by day, latest day first. */
public class SecondarySortTest {
  private static final Schema VISIT = Schema.parse("station:string,day:int");
  private static final Schema COUNT = Schema.parse("count:long");
  private static final Schema STATION = Schema.parse("station:string");
  private static final Schema HISTORY = Schema.parse("days:list<int>,visits:long");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  public static class CountOnce extends Mapper<LongWritable, Tuple, Tuple, Tuple> {
    @Override
    protected void map(LongWritable number, Tuple visit, Context context)
        throws IOException, InterruptedException {
      context.write(visit, Tuple.of(COUNT, 1));
    }
  }

  public static class Sum extends Reducer<Tuple, Tuple, Tuple, Tuple> {
    @Override
    protected void reduce(Tuple visit, Iterable<Tuple> counts, Context context)
        throws IOException, InterruptedException {
      long sum = 0;
      for (Tuple count : counts) {
        sum += count.getLong(0);
      }
      context.write(visit, Tuple.of(COUNT, sum));
    }
  }

  public static class History extends Reducer<Tuple, Tuple, Tuple, Tuple> {
    @Override
    protected void reduce(Tuple visit, Iterable<Tuple> counts, Context context)
        throws IOException, InterruptedException {
      List<Integer> days = new ArrayList<>();
      long sum = 0;
      for (Tuple count : counts) {
        if (!days.contains(visit.getInt("day"))) {
          days.add(visit.getInt("day"));
        }
        sum += count.getLong(0);
      }
      context.write(Tuple.of(STATION, visit.getString("station")), Tuple.of(HISTORY, days, sum));
    }
  }

  private static void install(Job job) {
    new TupleShuffle().keys(VISIT).values(COUNT).groupBy("station").descending("day").install(job);
    TupleSerialization.register(job.getConfiguration(), STATION, HISTORY);
  }

  @Test
  public void underMrUnit() throws IOException {
    Job job = Job.getInstance();
    install(job);
    Configuration conf = job.getConfiguration();
    var driver = MapReduceDriver.newMapReduceDriver(new CountOnce(), new History());
    conf.forEach(entry -> driver.getConfiguration().set(entry.getKey(), entry.getValue()));
    driver
        .withKeyOrderComparator(ReflectionUtils.newInstance(TupleSortComparator.class, conf))
        .withKeyGroupingComparator(ReflectionUtils.newInstance(TupleGroupingComparator.class, conf))
        .withInput(new LongWritable(), Tuple.of(VISIT, "Oslo", 1))
        .withInput(new LongWritable(), Tuple.of(VISIT, "Bern", 2))
        .withInput(new LongWritable(), Tuple.of(VISIT, "Oslo", 3))
        .withOutput(Tuple.of(STATION, "Bern"), Tuple.of(HISTORY, List.of(2), 1))
        .withOutput(Tuple.of(STATION, "Oslo"), Tuple.of(HISTORY, List.of(3, 1), 2))
        .runTest();
  }

  @Test
  public void onTheLocalRunnerWithACombinerAndSequenceFiles() throws Exception {
    Job job = Job.getInstance();
    Configuration conf = job.getConfiguration();
    conf.set("hadoop.tmp.dir", folder.newFolder().getPath());
    conf.set("mapreduce.jobtracker.staging.root.dir", folder.newFolder().getPath());
    conf.setInt("mapreduce.client.completion.pollinterval", 10);
    conf.setInt("mapreduce.task.io.sort.mb", 1);
    install(job);

    Path input = new Path(folder.getRoot().getPath(), "visits");
    List<Tuple> visits = new ArrayList<>();
    Random random = new Random(1);
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            conf,
            SequenceFile.Writer.file(input),
            SequenceFile.Writer.keyClass(LongWritable.class),
            SequenceFile.Writer.valueClass(Tuple.class))) {
      for (int i = 0; i < 40_000; i++) {
        visits.add(Tuple.of(VISIT, "é" + random.nextInt(50), random.nextInt(200) - 100));
        writer.append(new LongWritable(i), visits.get(i));
      }
    }
    Path output = new Path(folder.getRoot().getPath(), "out");
    job.setInputFormatClass(SequenceFileInputFormat.class);
    SequenceFileInputFormat.addInputPath(job, input);
    job.setMapperClass(CountOnce.class);
    job.setCombinerClass(Sum.class);
    job.setReducerClass(History.class);
    job.setNumReduceTasks(2);
    job.setOutputKeyClass(Tuple.class);
    job.setOutputValueClass(Tuple.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    SequenceFileOutputFormat.setOutputPath(job, output);
    SequenceFileOutputFormat.setCompressOutput(job, true);
    SequenceFileOutputFormat.setOutputCompressionType(job, SequenceFile.CompressionType.BLOCK);

    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(job.getCounters().findCounter(TaskCounter.REDUCE_INPUT_RECORDS).getValue())
        .isLessThan(visits.size());
    List<List<Tuple>> expected = new ArrayList<>();
    visits.stream()
        .collect(Collectors.groupingBy(visit -> visit.getString("station")))
        .forEach(
            (station, own) -> {
              List<Integer> days =
                  own.stream()
                      .map(visit -> visit.getInt("day"))
                      .distinct()
                      .sorted(Comparator.reverseOrder())
                      .toList();
              expected.add(
                  List.of(Tuple.of(STATION, station), Tuple.of(HISTORY, days, own.size())));
            });
    assertThat(read(output)).containsExactlyInAnyOrderElementsOf(expected);
  }

  private static List<List<Tuple>> read(Path output) throws IOException {
    Configuration conf = new Configuration();
    TupleSerialization.register(conf, HISTORY, STATION);
    List<List<Tuple>> pairs = new ArrayList<>();
    for (String part : List.of("part-r-00000", "part-r-00001")) {
      try (SequenceFile.Reader reader =
          new SequenceFile.Reader(conf, SequenceFile.Reader.file(new Path(output, part)))) {
        while (reader.next((Object) null) instanceof Tuple key) {
          pairs.add(List.of(key, (Tuple) reader.getCurrentValue((Object) null)));
        }
      }
    }
    return pairs;
  }
}
