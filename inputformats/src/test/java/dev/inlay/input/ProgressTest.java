package dev.inlay.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.fits.FormatReading;
import dev.inlay.input.fits.UnseekableFileSystem;
import dev.inlay.input.spi.FileContent;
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
import java.util.Random;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A task that works without giving a row has to say so, or YARN kills it. */
public class ProgressTest {
  private static final int MEBIBYTE = 1 << 20;

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private int reports;

  /** A user's format that knows nothing of progress, and has one row at the end of its file. */
  public static final class LastByte implements Format {
    @Override
    public String name() {
      return "last-byte";
    }

    @Override
    public Schema schema(InputFile file, ReadOptions options) {
      return Schema.parse("last:long");
    }

    @Override
    public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
      FileContent in = part.file().content(options.configuration());
      byte[] last = new byte[1];
      return new RowReader() {
        @Override
        public boolean next(Tuple row) throws IOException {
          in.readFully(part.file().isCompressed() ? 2 * MEBIBYTE : part.end() - 1, last, 0, 1);
          row.setLong(0, last[0]);
          return true;
        }

        @Override
        public void close() throws IOException {
          in.close();
        }
      };
    }
  }

  @Test
  public void aUsersFormatReportsWhileItDecompresses() throws Exception {
    File file = temporary.newFile("a.gz");
    Files.write(file.toPath(), FormatReading.gzip(noise()));
    assertThat(
            reportsUpToFirstRow(
                Input.builder(InputTesting.path(file)).format(LastByte.class.getName()).build()))
        .isGreaterThan(16);
  }

  @Test
  public void oneReadThatFetchesAWholeRemoteFileReportsAllAlong() throws Exception {
    File file = temporary.newFile("a.bin");
    Files.write(file.toPath(), noise());
    assertThat(
            reportsUpToFirstRow(
                Input.builder(overFtp(file)).format(LastByte.class.getName()).build()))
        .isGreaterThan(16);
  }

  @Test
  public void rowsThatAFilterPassesOverAreReportedEvenIfTheyTakeFewBytes() throws Exception {
    Path file =
        InputTesting.parquet(
            temporary.getRoot(), "a.parquet", "select range % 2 * 2 k from range(100000)");
    Input none = Input.builder(file).range(List.of("k"), KeyRange.of(Key.of(1), Key.of(2))).build();
    assertThat(reportsUpToFirstRow(none)).isGreaterThan(90);
  }

  private static byte[] noise() {
    byte[] bytes = new byte[2 * MEBIBYTE + 1];
    new Random(1).nextBytes(bytes);
    return bytes;
  }

  private static Path overFtp(File file) {
    return new Path("ftp", null, file.getPath());
  }

  private int reportsUpToFirstRow(Input input) throws Exception {
    Job job = Job.getInstance(InputTesting.conf());
    job.getConfiguration().set("fs.ftp.impl", UnseekableFileSystem.class.getName());
    input.applyTo(job);
    InputSplit split = new TupleInputFormat().getSplits(job).get(0);
    var task =
        new TaskAttemptContextImpl(
            job.getConfiguration(), new TaskAttemptID(), InputTesting.reporter(new Counters())) {
          @Override
          public void progress() {
            reports++;
          }
        };
    try (var reader = new TupleInputFormat().createRecordReader(split, task)) {
      reader.initialize(split, task);
      reader.nextKeyValue();
      return reports;
    }
  }
}
