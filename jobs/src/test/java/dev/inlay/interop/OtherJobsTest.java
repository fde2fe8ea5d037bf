package dev.inlay.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.input.Input;
import dev.inlay.input.InputCounter;
import dev.inlay.input.TupleInputFormat;
import dev.inlay.input.TupleReader;
import dev.inlay.interop.internal.Contexts;
import dev.inlay.output.parquet.TupleParquetOutputFormat;
import dev.inlay.shuffle.TupleShuffle;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The formats in jobs that are not Inlay's. */
public class OtherJobsTest {
  private static final Schema NOTES = Schema.parse("id:long,note:string");
  private static final Schema ORIGINS = Schema.parse("id:long,file:string,at_setup:string");
  private static final String SPLIT_BYTES = "mapreduce.input.fileinputformat.split.maxsize";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final JobConf job = new JobConf();
  private final List<Tuple> written = new ArrayList<>();
  private Path in;
  private Path out;

  @Before
  public void setUp() throws IOException {
    in = new Path(folder.newFolder("in").getPath());
    out = new Path(in.getParent(), "out");
    job.set("hadoop.tmp.dir", folder.newFolder().getPath());
    job.set("mapreduce.jobtracker.staging.root.dir", folder.newFolder().getPath());
    job.setInt("mapreduce.client.completion.pollinterval", 20);
    job.setInt("mapreduce.client.progressmonitor.pollinterval", 20);
    job.setInt("mapreduce.task.io.sort.mb", 1);
    job.set("inlay.input.schema", NOTES.toString());
    job.set("inlay.output.schema", NOTES.toString());
    job.setInputFormat(MapredInputFormat.class);
    job.setOutputFormat(MapredOutputFormat.class);
    job.setOutputCommitter(MapredCommitter.class);
    job.setNumReduceTasks(0);
    FileInputFormat.setInputPaths(job, in);
    FileOutputFormat.setOutputPath(job, out);
  }

  /** Each record has a second line that looks like a record. */
  private void write(String name, int rows) throws IOException {
    StringBuilder text = new StringBuilder("id,note\n");
    for (int i = 0; i < rows; i++) {
      text.append(written.size()).append(",\"é\t\n7,decoy\"\n");
      written.add(Tuple.of(NOTES, written.size(), "é\t\n7,decoy"));
    }
    Files.writeString(folder.getRoot().toPath().resolve("in").resolve(name), text);
  }

  private List<Tuple> output() throws IOException {
    try (TupleReader reader = Input.of(out).open(new Configuration())) {
      return reader.nextChunk(1000);
    }
  }

  @Test
  public void aJobConfJobShufflesExactlySplitTuplesIntoADataset() throws IOException {
    write("a.csv", 40);
    job.setLong(SPLIT_BYTES, 300);
    Job shuffled = Job.getInstance(job);
    new TupleShuffle().keys(NOTES).install(shuffled);
    JobConf sorting = new JobConf(shuffled.getConfiguration());
    sorting.unset("mapreduce.job.partitioner.class");
    sorting.setMapOutputValueClass(NullWritable.class);
    sorting.setNumReduceTasks(1);
    assertThat(new MapredInputFormat().getSplits(sorting, 1)).hasSize(3);

    RunningJob done = JobClient.runJob(sorting);

    assertThat(output()).isEqualTo(written);
    assertThat(done.getCounters().getCounter(InputCounter.READ)).isEqualTo(40);
    assertThatThrownBy(() -> JobClient.runJob(sorting)).hasMessageContaining("already exists");
    sorting.set("inlay.output.mode", "append");
    JobClient.runJob(sorting);
    assertThat(output()).hasSize(80);
  }

  @Test
  public void aWrongLineFailsTheJobAndLeavesNoOutput() throws IOException {
    write("a.csv", 3);
    job.setInputFormat(StreamingInputFormat.class);
    job.setOutputFormat(StreamingOutputFormat.class);
    job.set("inlay.output.schema", "id:long,note:date");
    assertThatThrownBy(() -> JobClient.runJob(job)).hasMessageContaining("Job failed");
    assertThat(folder.getRoot().list()).noneMatch(name -> name.matches("out|\\.inlay.*"));

    job.set("inlay.output.schema", NOTES.toString());
    JobClient.runJob(job);
    assertThat(output()).isEqualTo(written);
  }

  @Test
  public void wrongSettingsAreRefusedBeforeTheJobRuns() throws IOException {
    write("a.csv", 1);
    job.set("inlay.lines.input", "xml");
    job.set("inlay.lines.output", "xml");
    assertThatThrownBy(() -> new StreamingInputFormat().getSplits(job, 1))
        .hasMessageContainingAll("inlay.lines.input", "json, tsv");
    assertThatThrownBy(() -> new StreamingOutputFormat().checkOutputSpecs(null, job))
        .hasMessageContaining("inlay.lines.output");
    job.unset("mapred.output.committer.class");
    assertThatThrownBy(() -> JobClient.runJob(job)).hasMessageContaining("MapredCommitter");
    assertThatThrownBy(() -> new MapredOutputFormat().getRecordWriter(null, job, "x-m-00000", null))
        .hasMessageContaining("named");
  }

  @Test
  public void eachKeyOfTheOlderApiKeepsItsRowEvenWithNoReporter() throws IOException {
    write("a.csv", 2);
    MapredInputFormat format = new MapredInputFormat();
    try (RecordReader<Tuple, NullWritable> reader =
        format.getRecordReader(format.getSplits(job, 1)[0], job, Reporter.NULL)) {
      List<Tuple> keys = List.of(reader.createKey(), reader.createKey());
      for (Tuple key : keys) {
        assertThat(reader.next(key, reader.createValue())).isTrue();
      }
      assertThat(reader.next(reader.createKey(), reader.createValue())).isFalse();
      assertThat(keys).isEqualTo(written);
    }
  }

  @Test
  public void aCallerThatIsNoMapperMayKeepItsRows() throws Exception {
    write("a.csv", 3);
    TaskAttemptContext task = Contexts.task(job);
    TupleInputFormat format = new TupleInputFormat();
    var split = format.getSplits(task).get(0);
    List<Tuple> kept = new ArrayList<>();
    try (var reader = format.createRecordReader(split, task)) {
      reader.initialize(split, task);
      while (reader.nextKeyValue()) {
        kept.add(reader.getCurrentKey());
      }
    }
    assertThat(kept).isEqualTo(written);
    assertThat(job.get(MRJobConfig.MAP_INPUT_FILE))
        .as("in a configuration that is shared")
        .isNull();
  }

  private static Tuple origin(Tuple row, Configuration task, String atSetup) {
    return Tuple.of(
        ORIGINS,
        row.get("id"),
        TupleInputFormat.currentFile(task).getName(),
        atSetup == null ? null : new Path(atSetup).getName());
  }

  public static final class OlderMapper extends MapReduceBase
      implements Mapper<Tuple, NullWritable, Tuple, NullWritable> {
    private JobConf task;
    private String atSetup;

    @Override
    public void configure(JobConf task) {
      this.task = task;
      atSetup = task.get(MRJobConfig.MAP_INPUT_FILE);
    }

    @Override
    public void map(
        Tuple row, NullWritable none, OutputCollector<Tuple, NullWritable> out, Reporter reporter)
        throws IOException {
      out.collect(origin(row, task, atSetup), none);
    }
  }

  public static final class NewerMapper
      extends org.apache.hadoop.mapreduce.Mapper<Tuple, NullWritable, Tuple, NullWritable> {
    private String atSetup;

    @Override
    protected void setup(Context task) {
      atSetup = task.getConfiguration().get(MRJobConfig.MAP_INPUT_FILE);
    }

    @Override
    protected void map(Tuple row, NullWritable none, Context task)
        throws IOException, InterruptedException {
      task.write(origin(row, task.getConfiguration(), atSetup), none);
    }
  }

  @Test
  public void aMapperOfEitherApiLearnsEachRowsFile() throws Exception {
    write("a ${user.name}%.csv", 2);
    write("b.csv", 1);
    assertOrigins(
        Tuple.of(ORIGINS, 0, "a ${user.name}%.csv", null),
        Tuple.of(ORIGINS, 1, "a ${user.name}%.csv", null),
        Tuple.of(ORIGINS, 2, "b.csv", null));
    FileInputFormat.setInputPaths(job, new Path(in, "b.csv"));
    assertOrigins(Tuple.of(ORIGINS, 2, "b.csv", "b.csv"));
    assertThatThrownBy(() -> TupleInputFormat.currentFile(new JobConf()))
        .hasMessageContaining("in map()");
  }

  private void assertOrigins(Tuple... expected) throws Exception {
    job.set("inlay.output.schema", ORIGINS.toString());
    job.set("inlay.output.mode", "overwrite");
    job.set(MRJobConfig.MAP_INPUT_FILE, "left by a launcher");
    JobConf older = new JobConf(job);
    older.setMapperClass(OlderMapper.class);
    JobClient.runJob(older);
    assertThat(output()).containsExactly(expected);

    JobConf plain = new JobConf(job);
    plain.unset("mapred.input.format.class");
    plain.unset("mapred.output.format.class");
    Job newer = Job.getInstance(plain);
    newer.setInputFormatClass(TupleInputFormat.class);
    newer.setMapperClass(NewerMapper.class);
    newer.setOutputFormatClass(TupleParquetOutputFormat.class);
    assertThat(newer.waitForCompletion(false)).isTrue();
    assertThat(output()).containsExactly(expected);
  }
}
