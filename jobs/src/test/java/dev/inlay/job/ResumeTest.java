package dev.inlay.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.input.Formats;
import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.input.internal.reader.ForwardingReader;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.Splitting;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * A kill is played by copying a running job's folder, and putting the copy back once it is gone.
 */
public class ResumeTest {
  private static final int ROWS = 6000;
  private static final int BAD_ROWS = 6;
  private static final WriteOptions SORTED =
      WriteOptions.defaults().withIndex(List.of("k")).withRowsPerPartition(200);

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private final Configuration conf = new Configuration();
  private File source;
  private File area;
  private Input input;

  /** CSV that counts the good rows that tasks and the sampler read. */
  public static class Counter implements Format {
    static final AtomicLong ROWS_READ = new AtomicLong();
    private final Format csv = Formats.named("csv");

    @Override
    public String name() {
      return "counter";
    }

    @Override
    public Schema schema(InputFile file, ReadOptions options) throws IOException {
      return csv.schema(file, options);
    }

    @Override
    public Splitting splitting(InputFile file, ReadOptions options) throws IOException {
      return csv.splitting(file, options);
    }

    @Override
    public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
      return new ForwardingReader(csv.open(part, columns, options)) {
        @Override
        public boolean next(Tuple row) throws IOException {
          boolean found = source.next(row);
          ROWS_READ.addAndGet(found ? 1 : 0);
          return found;
        }
      };
    }
  }

  @Before
  public void writeInput() throws IOException {
    source = temporary.newFile("a.csv");
    area = temporary.newFolder("area");
    Files.writeString(
        source.toPath(),
        IntStream.range(0, ROWS)
            .mapToObj(n -> "%03d,%04d\n".formatted(n * 7919 % 500, n).replace("500\n", "50?\n"))
            .collect(Collectors.joining("", "k,n\n", "")));
    input =
        Input.of(new Path(source.toString()))
            .with("schema", "k:int,n:int")
            .with("on-error", "controlled")
            .with("max-errors", "" + BAD_ROWS)
            .with("format", Counter.class.getName());
    conf.set(FileInputFormat.SPLIT_MAXSIZE, "9001");
    conf.set("inlay.threads", "2");
    conf.set("inlay.sort.range-bytes", "8k");
    conf.set("inlay.sort.reducer-bytes", "8k");
    conf.set("inlay.resume.batch-bytes", "20000");
  }

  @Test
  public void finishedBatchesAreNotReadAgain() throws IOException {
    killAfter("batch-1.done", SORTED);
    assertThat(resume(SORTED)).isBetween(1L, ROWS / 3L + 10);
  }

  @Test
  public void noInputIsReadOnceAllBatchesAreDone() throws IOException {
    killAfter("ranges-0.done", SORTED);
    assertThat(resume(SORTED)).isZero();
  }

  @Test
  public void anImportWithoutAnIndexResumesToo() throws IOException {
    killAfter("batch-1.done", WriteOptions.defaults());
    assertThat(resume(WriteOptions.defaults())).isBetween(1L, ROWS / 3L + 10);
  }

  @Test
  public void aChangedFileOrOptionStartsAfresh() throws IOException {
    killAfter("batch-1.done", SORTED);
    assertThat(resume(SORTED.withIndex(List.of("n")))).isGreaterThanOrEqualTo(ROWS - BAD_ROWS);

    killAfter("batch-1.done", SORTED);
    Files.writeString(
        source.toPath(), Files.readString(source.toPath()).replace("\n419,", "\n999,"));
    assertThat(resume(SORTED)).isGreaterThanOrEqualTo(ROWS - BAD_ROWS);
  }

  private void killAfter(String note, WriteOptions options) throws IOException {
    FileUtil.fullyDeleteContents(area);
    File copy = temporary.newFolder();
    JobListener killer =
        new JobListener() {
          @Override
          public void progress(String stage, double fraction) {
            if (Stream.of(snapshot(area, null)).anyMatch(name -> name.equals(note))) {
              snapshot(area, copy);
              throw new CancellationException();
            }
          }
        };
    assertThatThrownBy(() -> ImportJob.of(input, output(), options).run(conf, killer))
        .isInstanceOf(CancellationException.class);
    assertThat(area).isEmptyDirectory();
    snapshot(copy, area);
  }

  /** Lists a tree that tasks are changing, and copies it if there is a target. */
  private static String[] snapshot(File folder, File target) {
    List<String> names = new ArrayList<>();
    File[] entries = folder.listFiles();
    for (File entry : entries == null ? new File[0] : entries) {
      names.add(entry.getName());
      File copy = target == null ? null : new File(target, entry.getName());
      try {
        if (copy != null) {
          Files.copy(entry.toPath(), copy.toPath());
        }
      } catch (IOException goneMeanwhile) {
        continue;
      }
      names.addAll(List.of(snapshot(entry, copy)));
    }
    return names.toArray(String[]::new);
  }

  /** Resumes, compares with an import in one job, and returns how many rows were read. */
  private long resume(WriteOptions options) throws IOException {
    Counter.ROWS_READ.set(0);
    JobResult result = ImportJob.of(input, output(), options.withResume(true)).run(conf);
    long read = Counter.ROWS_READ.get();
    assertThat(List.of(result.rowsRead(), result.rowsRejected()))
        .containsExactly((long) ROWS, (long) BAD_ROWS);
    assertThat(area.list()).containsExactly("out");

    Path whole = new Path(temporary.newFolder().toString());
    ImportJob.of(input, whole, options).run(new Configuration());
    assertThat(rows(output())).isEqualTo(rows(whole));
    assertThat(rejects(output())).hasSize(BAD_ROWS).isEqualTo(rejects(whole));
    return read;
  }

  private Path output() {
    return new Path(area.toString(), "out");
  }

  private List<Tuple> rows(Path dataset) throws IOException {
    try (TupleReader reader = Input.of(dataset).open(conf)) {
      return reader.nextChunk(ROWS);
    }
  }

  private static List<String> rejects(Path dataset) throws IOException {
    List<String> lines = new ArrayList<>();
    for (File file : new File(dataset.toString(), "_rejects").listFiles()) {
      lines.addAll(Files.readAllLines(file.toPath()));
    }
    return lines.stream().sorted().toList();
  }
}
