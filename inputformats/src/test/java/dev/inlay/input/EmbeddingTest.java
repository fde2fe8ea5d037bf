package dev.inlay.input;

import static dev.inlay.input.InputTesting.conf;
import static dev.inlay.input.InputTesting.path;
import static dev.inlay.input.InputTesting.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class EmbeddingTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  /** Writes each row as text. */
  public static final class Printer extends Mapper<Tuple, NullWritable, Text, NullWritable> {
    @Override
    protected void map(Tuple row, NullWritable none, Context context)
        throws IOException, InterruptedException {
      context.write(new Text(row.schema().names() + "=" + row), none);
    }
  }

  /** A format with a bug. */
  public static final class Failing implements Format {
    @Override
    public String name() {
      return "failing";
    }

    @Override
    public Schema schema(InputFile file, ReadOptions options) {
      return Schema.parse("k:long");
    }

    @Override
    public RowReader open(FilePart part, Schema columns, ReadOptions options) {
      return new RowReader() {
        @Override
        public boolean next(Tuple row) {
          throw new IllegalStateException("a bug");
        }

        @Override
        public void close() {}
      };
    }
  }

  private List<String> run(Job job) throws Exception {
    File output = new File(temporary.getRoot(), "out");
    job.getConfiguration().set("hadoop.tmp.dir", temporary.newFolder().toString());
    job.getConfiguration()
        .set("mapreduce.jobtracker.staging.root.dir", temporary.newFolder().toString());
    job.getConfiguration().setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 20);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
    FileOutputFormat.setOutputPath(job, path(output));
    assertThat(job.waitForCompletion(false)).isTrue();
    return Files.readAllLines(new File(output, "part-r-00000").toPath());
  }

  @Test
  public void twoDialectsShareAJob() throws Exception {
    Path file = write(temporary.getRoot(), "a;b,c.csv", "a;b,c\n1;2,3\n");
    Job job = Job.getInstance(conf());
    job.getConfiguration().set("inlay.input.separator", ";");
    Input.of(file).addTo(job, Printer.class);
    Input.of(file).with("separator", ",").with("types", "c:double").addTo(job, Printer.class);
    assertThat(run(job))
        .hasSize(2)
        .contains("[a;b, c]=[1;2, 3.0]")
        .anyMatch(line -> line.startsWith("[a, b,c]=[1, 2"));
  }

  @Test
  public void keysAloneSetUpAJobWithRejects() throws Exception {
    Job job = Job.getInstance(conf());
    job.setInputFormatClass(TupleInputFormat.class);
    job.setMapperClass(Printer.class);
    FileInputFormat.addInputPath(job, write(temporary.getRoot(), "a,b.csv", "k\n1\nx\n"));
    Map.of("schema", "k:int", "on-error", "controlled", "max-errors", "1")
        .forEach((name, value) -> job.getConfiguration().set("inlay.input." + name, value));
    assertThat(run(job)).containsExactly("[k]=[1]");
    assertThat(job.getCounters().findCounter(InputCounter.READ).getValue()).isEqualTo(2);
    assertThat(new File(temporary.getRoot(), "out/_rejects"))
        .isDirectoryContaining("glob:**.jsonl");
  }

  @Test
  public void aReadersOwnFailureGainsTheFileUnderAnyPolicy() throws IOException {
    Input input =
        Input.builder(write(temporary.getRoot(), "a.x", ""))
            .format(Failing.class)
            .onError(DataPolicy.LENIENT)
            .build();
    assertThatThrownBy(() -> InputTesting.loop(input)).hasMessageContainingAll("a.x: ", "a bug");
  }

  @Test
  public void formatsAreFoundByNameOrClass() {
    assertThat(Formats.named("Parquet").name()).isEqualTo("parquet");
    assertThat(Formats.named(Failing.class.getName())).isInstanceOf(Failing.class);
    assertThatThrownBy(() -> Formats.named("xls"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("csv");
    assertThatThrownBy(() -> Formats.named("java.lang.String")).isInstanceOf(UsageException.class);
  }
}
