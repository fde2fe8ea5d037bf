package dev.inlay.output.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.output.WriteMode;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The format in a job that uses nothing else of Inlay. */
public class TupleParquetOutputFormatTest {
  private static final Schema SCHEMA = Schema.parse("word:string not null");

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  public static class Words extends Mapper<LongWritable, Text, Tuple, NullWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String word = line.getLength() == 0 ? null : line.toString();
      context.write(Tuple.of(SCHEMA, word), NullWritable.get());
    }
  }

  @Test
  public void aJobPublishesAndAppendsToADataset() throws Exception {
    assertThat(job("pear\napple\nfig\n", WriteMode.CREATE).waitForCompletion(false)).isTrue();
    assertThatThrownBy(job("plum\n", WriteMode.CREATE)::submit).isInstanceOf(UsageException.class);
    Job append = job("lime\n", WriteMode.APPEND);
    assertThat(append.waitForCompletion(false)).isTrue();

    List<Partition> files =
        Manifest.read(output().getFileSystem(append.getConfiguration()), output()).partitions();
    assertThat(files).extracting(Partition::rows).containsExactly(2L, 1L, 1L);
    assertThat(files)
        .extracting(Partition::lower)
        .containsExactly(Key.of("apple"), Key.of("fig"), Key.of("lime"));
  }

  @Test
  public void aFailedJobLeavesNothing() throws Exception {
    assertThat(job("pear\n\n", WriteMode.CREATE).waitForCompletion(false)).isFalse();
    assertThat(temporary.getRoot().list()).containsExactly("words.txt");
  }

  private Path output() {
    return new Path(temporary.getRoot().toString(), "out");
  }

  private Job job(String lines, WriteMode mode) throws IOException {
    File words = new File(temporary.getRoot(), "words.txt");
    Files.writeString(words.toPath(), lines);
    Job job = Job.getInstance();
    job.getConfiguration().setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 10);
    FileInputFormat.addInputPath(job, new Path(words.toString()));
    job.setMapperClass(Words.class);
    job.setNumReduceTasks(0);
    TupleParquetOutputFormat.builder(output(), SCHEMA)
        .index("word")
        .rowsPerPartition(2)
        .mode(mode)
        .applyTo(job);
    return job;
  }
}
