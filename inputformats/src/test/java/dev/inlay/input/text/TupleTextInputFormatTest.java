package dev.inlay.input.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class TupleTextInputFormatTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Path write(String text) throws IOException {
    return new Path(Files.writeString(folder.newFile().toPath(), text).toUri());
  }

  private static List<String> read(TupleTextInputFormat format, Job job) throws Exception {
    job.getConfiguration().setLong(FileInputFormat.SPLIT_MAXSIZE, 9);
    List<String> rows = new ArrayList<>();
    for (InputSplit split : format.getSplits(job)) {
      TaskAttemptContext task =
          new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID());
      try (RecordReader<Tuple, NullWritable> reader = format.createRecordReader(split, task)) {
        reader.initialize(split, task);
        while (reader.nextKeyValue()) {
          rows.add(reader.getCurrentKey().toString());
        }
      }
    }
    return rows;
  }

  @Test
  public void pangoolsDelimitedConstructorInstallsItselfAsKeys() throws Exception {
    Job job = Job.getInstance();
    Schema schema = Schema.parse("x:int,y:double,z:string");
    new TupleTextInputFormat(
            schema, true, false, ' ', '\'', '\\', new FieldSelector(1, 4, 6), "n,a")
        .applyTo(job, write("a b c d e f g\na 1 b c 2.5 d 'it\\'s'\na 2 b c n,a d 'n,a'\n"));
    assertThat(job.getInputFormatClass()).isEqualTo(TupleTextInputFormat.class);
    assertThat(read(new TupleTextInputFormat(), job))
        .containsExactly("[1, 2.5, it's]", "[2, null, n,a]");
  }

  @Test
  public void anInstanceReadsAJobsPathsByItsOwnOptions() throws Exception {
    Job job = Job.getInstance();
    FileInputFormat.addInputPath(job, write("Zoë 12\n-    7\n"));
    assertThat(
            read(
                new TupleTextInputFormat(
                    Schema.parse("name:string,n:int"), new int[] {0, 3, 4, 5}, false, "-"),
                job))
        .containsExactly("[Zoë, 12]", "[null, 7]");
    TupleTextInputFormat unquoted =
        new TupleTextInputFormat(
            Schema.parse("line:string"),
            false,
            false,
            ',',
            TupleTextInputFormat.NO_QUOTE_CHARACTER,
            TupleTextInputFormat.NO_ESCAPE_CHARACTER,
            null,
            null);
    assertThat(read(unquoted, job)).containsExactly("[Zoë 12]", "[-    7]");
  }

  @Test
  public void theBuilderSetsTheDialect() throws IOException {
    Input input =
        TupleTextInputFormat.builder(write("junk$%note$ 'a::b' ::::1,5::03/04/2021::-$"))
            .separator("::")
            .recordSeparator("$")
            .mergeSeparators(true)
            .bothQuotes()
            .header(false)
            .skip(1)
            .comment("%")
            .trim(true)
            .decimalComma(true)
            .dateFormats("dd/MM/yyyy")
            .nullStrings("-")
            .charset(ISO_8859_1)
            .parser(TextParser.FAST)
            .build();
    try (TupleReader rows = input.open(new Configuration())) {
      assertThat(rows.next()).hasToString("[a::b, 1.5, 2021-04-03, null]");
      assertThat(rows.next()).isNull();
    }
  }
}
