package dev.inlay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.output.WriteMode;
import dev.inlay.output.avro.TupleAvroOutputFormat;
import dev.inlay.output.parquet.TupleParquetOutputFormat;
import dev.inlay.output.text.TupleTextOutputFormat;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** MultipleOutputs with each of Inlay's formats, and a schema for each output. */
public class NamedOutputsTest {
  private static final Schema WORDS = Schema.parse("word:string");
  private static final Schema LENGTHS = Schema.parse("length:long");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private File output;

  public static class Lengths extends Mapper<Tuple, NullWritable, Tuple, NullWritable> {
    @Override
    public void run(Context task) throws IOException, InterruptedException {
      MultipleOutputs<Tuple, NullWritable> named = new MultipleOutputs<>(task);
      while (task.nextKeyValue()) {
        task.write(task.getCurrentKey(), NullWritable.get());
        Tuple length = Tuple.of(LENGTHS, (long) task.getCurrentKey().getString("word").length());
        named.write("text", length, NullWritable.get());
        named.write("avro", length, NullWritable.get());
        named.write("parquet", length, NullWritable.get(), "deep/lengths");
      }
      named.close();
    }
  }

  @Before
  public void nameOutput() {
    output = new File(folder.getRoot(), "out");
  }

  @Test
  public void besideTextTheyAreInTheOutputFolder() throws Exception {
    Job job = job("fig");
    TupleTextOutputFormat.builder(WORDS).build().applyTo(job);
    FileOutputFormat.setOutputPath(job, new Path(output.getPath()));

    assertThat(job.waitForCompletion(false)).isTrue();
    assertLengthIn(output, 3);
  }

  @Test
  public void besideADatasetTheyAreInAFolderOfTheirOwnThatAnOverwriteReplaces() throws Exception {
    assertThat(writeDataset("fig", WriteMode.CREATE)).isTrue();
    assertLengthIn(new File(output, "_named"), 3);

    assertThat(writeDataset("apple", WriteMode.OVERWRITE)).isTrue();
    assertLengthIn(new File(output, "_named"), 5);
    assertHoldsOnly("apple");
  }

  @Test
  public void anAppendFailsAndChangesNothing() throws Exception {
    assertThat(writeDataset("fig", WriteMode.CREATE)).isTrue();

    assertThat(writeDataset("apple", WriteMode.APPEND)).isFalse();
    assertLengthIn(new File(output, "_named"), 3);
    assertHoldsOnly("fig");
  }

  private void assertHoldsOnly(String word) throws IOException {
    assertThat(rows(output)).containsExactly(Tuple.of(WORDS, word));
    assertThat(output.list()).hasSize(4).doesNotContain("_temporary");
  }

  private static void assertLengthIn(File parent, long length) throws IOException {
    for (String name :
        List.of("text-m-00000.csv", "avro-m-00000.avro", "deep/lengths-m-00000.parquet")) {
      assertThat(rows(new File(parent, name))).containsExactly(Tuple.of(LENGTHS, length));
    }
  }

  private static List<Tuple> rows(File file) throws IOException {
    try (TupleReader reader = Input.of(new Path(file.getPath())).open(new Configuration())) {
      return reader.nextChunk(10);
    }
  }

  private boolean writeDataset(String word, WriteMode mode) throws Exception {
    Job job = job(word);
    TupleParquetOutputFormat.builder(new Path(output.getPath()), WORDS).mode(mode).applyTo(job);
    return job.waitForCompletion(false);
  }

  private Job job(String word) throws IOException {
    Job job = Job.getInstance();
    LocalRunner.tune(job.getConfiguration());
    File words = folder.newFile(word + ".csv");
    Files.writeString(words.toPath(), "word\n" + word + "\n");
    Input.of(new Path(words.getPath())).applyTo(job);
    job.setMapperClass(Lengths.class);
    job.setNumReduceTasks(0);
    Class<Tuple> key = Tuple.class;
    Class<NullWritable> value = NullWritable.class;
    MultipleOutputs.addNamedOutput(job, "text", TupleTextOutputFormat.class, key, value);
    MultipleOutputs.addNamedOutput(job, "avro", TupleAvroOutputFormat.class, key, value);
    MultipleOutputs.addNamedOutput(job, "parquet", TupleParquetOutputFormat.class, key, value);
    return job;
  }
}
