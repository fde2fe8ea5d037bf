package dev.inlay.job.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.cli.Inlay;
import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.Table;
import dev.inlay.error.CommitConflictException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.job.ExportJob;
import dev.inlay.job.ImportJob;
import dev.inlay.job.JobListener;
import dev.inlay.job.WriteOptions;
import dev.inlay.output.WriteMode;
import dev.inlay.output.parquet.TupleParquetOutputFormat;
import dev.inlay.sky.SkyJob;
import dev.inlay.sky.SkyOptions;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Whole jobs on an output that is already there. {@link CommitModelTest} has the commit's steps.
 */
public class SecondRunTest {
  private static final WriteOptions INDEXED = WriteOptions.defaults().withIndex(List.of("k"));
  private static final WriteOptions OVERWRITE =
      WriteOptions.defaults().withMode(WriteMode.OVERWRITE);
  private static final WriteOptions APPEND = WriteOptions.defaults().withMode(WriteMode.APPEND);
  private static final WriteOptions RESUME = APPEND.withResume(true);

  private interface Command {
    void run(JobListener listener) throws IOException;
  }

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  private final Configuration conf = new Configuration();
  private java.nio.file.Path folder;
  private Path out;

  @Before
  public void writeDataset() throws IOException {
    folder = temporary.newFolder().toPath().resolve("out");
    out = new Path(folder.toString());
    Input input =
        csv("1", "x", "2")
            .with("schema", "k:long,ra:double,dec:double")
            .with("on-error", "controlled")
            .with("max-errors", "1");
    ImportJob.of(input, out, INDEXED.withRowsPerPartition(1)).run(conf);
  }

  @Test
  public void aRewriteThatKeepsAllRowsKeepsAnAppendAndTheRejects() throws IOException {
    List<Long> expected = new ArrayList<>(List.of(1L, 2L));
    for (Command rewrite :
        List.<Command>of(
            listener -> open(listener).collate(10).save(out, OVERWRITE),
            listener -> open(listener).repartition(INDEXED).save(out, OVERWRITE),
            listener -> open(listener).withIndex(List.of("k")).concat().save(out, OVERWRITE),
            listener ->
                ImportJob.of(Input.of(out), out, OVERWRITE.withIndex(List.of("k")))
                    .run(conf, listener),
            listener -> ImportJob.of(Input.of(out), out, OVERWRITE).run(conf, listener))) {
      long key = -expected.size();
      rewrite.run(appending(key));
      expected.add(key);
      assertThat(keys()).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(folder.resolve("_rejects").toFile().list()).hasSize(1);
      assertThat(new Inlay().run(new String[] {"verify", out.toString()})).isZero();
    }
  }

  @Test
  public void anyOtherWriteOfItsOwnOutputYieldsToAnAppend() throws IOException {
    List<Long> expected = new ArrayList<>(List.of(1L, 2L));
    Input parts = Input.of(new Path(out, "part*.parquet"));
    java.nio.file.Path link =
        Files.createSymbolicLink(
            folder.resolveSibling("link.parquet"), folder.resolve("part0000000000.parquet"));
    Input linked = Input.of(new Path(link.toString()));
    for (Command write :
        List.<Command>of(
            listener -> ImportJob.of(linked, out, OVERWRITE).run(conf, listener),
            listener -> open(listener).filter(row -> true).save(out, OVERWRITE),
            listener ->
                open(listener).repartition(INDEXED.withIndex(List.of("ra"))).save(out, OVERWRITE),
            listener -> open(listener).concat(open(listener)).save(out, OVERWRITE),
            listener -> {
              Dataset once = open(listener);
              once.concat(once).save(out, OVERWRITE);
            },
            listener -> open(listener).save(out, APPEND),
            listener ->
                Dataset.open(conf, Input.of(out).scan(conf).where("k < 2 and k > -1"))
                    .withListener(listener)
                    .save(out, OVERWRITE),
            listener -> ImportJob.of(parts, out, OVERWRITE).run(conf, listener),
            this::export,
            this::sky)) {
      long key = -expected.size();
      assertThatThrownBy(() -> write.run(appending(key)))
          .isInstanceOf(CommitConflictException.class)
          .hasMessageContaining(out.toString());
      expected.add(key);
      assertThat(keys()).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  public void aRewriteYieldsToAnOverwriteAfterItsRowsWereRead() throws IOException {
    for (Command first : List.<Command>of(listener -> {}, this::export, this::sky)) {
      first.run(JobListener.SILENT);
      Dataset read = open(JobListener.SILENT).repartition(INDEXED).reindex("k");
      ImportJob.of(csv("7"), out, OVERWRITE).run(conf);
      assertThatThrownBy(() -> read.save(out, OVERWRITE))
          .isInstanceOf(CommitConflictException.class);
      assertThat(keys()).containsExactly(7L);
    }
  }

  @Test
  public void theRejectsOutlastEveryChangeOfLayoutInPlaceButNoPlainOverwrite() throws IOException {
    export(JobListener.SILENT);
    sky(JobListener.SILENT);
    open(JobListener.SILENT).save(out, OVERWRITE);
    ImportJob.of(Input.of(out), out, OVERWRITE).run(conf);
    assertThat(keys()).containsExactlyInAnyOrder(1L, 2L);
    assertThat(folder.resolve("_rejects").toFile().list()).hasSize(1);
    ImportJob.of(csv("3"), out, OVERWRITE).run(conf);
    assertThat(folder.resolve("_rejects")).doesNotExist();
  }

  @Test
  public void anOverwriteKeepsTheUsersFilesAndTheFoldersPermissions() throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    java.nio.file.Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
    assertThatThrownBy(() -> export(JobListener.SILENT))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("notes.txt");
    sky(JobListener.SILENT);
    java.nio.file.Path inner = Files.writeString(folder.resolve("dataset/notes.txt"), "mine");
    sky(JobListener.SILENT);
    assertThat(List.of(notes, inner)).allMatch(Files::exists);
    assertThat(keys()).containsExactlyInAnyOrder(1L, 2L);
    Files.delete(notes);
    Files.delete(inner);
    export(JobListener.SILENT);
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("_SUCCESS", "_rejects", "part-00000.csv");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
        .isEqualTo("rwx------");
  }

  @Test
  public void aResumedImportFindsThatItHasLanded() throws IOException {
    out = new Path(out.getParent(), "made-by-the-append");
    Input first = csv("3");
    ImportJob.of(first, out, APPEND).run(conf);
    assertThat(ImportJob.of(csv("4"), out, RESUME).run(conf).rowsWritten()).isOne();
    open(JobListener.SILENT).collate(10).save(out, OVERWRITE);
    assertThat(ImportJob.of(first, out, RESUME).run(conf).rowsWritten()).isZero();
    assertThat(keys()).containsExactly(3L, 4L);

    ImportJob.of(first, out, APPEND).run(conf);
    Files.writeString(
        java.nio.file.Path.of(first.paths().get(0).toString()), "k,ra,dec\n55,1.5,2.5\n");
    ImportJob.of(first, out, RESUME).run(conf);
    assertThat(keys()).containsExactly(3L, 4L, 3L, 55L);
  }

  @Test
  public void aResumedSaveFindsThatItHasLanded() throws IOException {
    Dataset source = open(JobListener.SILENT);
    out = new Path(out.getParent(), "made-by-the-append");
    for (long wanted : new long[] {1, 1, 2, 1}) {
      source.filter(row -> row.getLong("k") == wanted).save(out, RESUME);
    }
    source.save(out, RESUME);
    // Another machine may cut the same rows into other files.
    source.collate(10).save(out, RESUME);
    assertThat(keys()).containsExactly(1L, 2L, 1L, 2L);
    for (long key : new long[] {8, 9, 8}) {
      Table row = Table.builder(source.schema()).addValues(key, 1.5, 2.5).build();
      Dataset.of(conf, row, "k").save(out, RESUME);
    }
    assertThat(keys()).containsExactly(1L, 2L, 1L, 2L, 8L, 9L);
    assertThatThrownBy(() -> open(JobListener.SILENT).save(out, RESUME))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("cannot tell");
  }

  @Test
  public void aUsersOwnJobThatReadsItsOutputYieldsToAnAppend() throws Exception {
    List<Long> expected = new ArrayList<>(List.of(1L, 2L));
    for (boolean oneOfSeveral : new boolean[] {false, true}) {
      assertThat(rewriteInOwnJob(oneOfSeveral, () -> {})).isTrue();
      assertThat(folder.resolve("_rejects").toFile().list()).hasSize(1);
      long key = -expected.size();
      assertThat(rewriteInOwnJob(oneOfSeveral, () -> appending(key).progress("", 0))).isFalse();
      expected.add(key);
      assertThat(keys()).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  /** Passes rows on, after {@link #meanwhile}. */
  public static final class Copying extends Mapper<Tuple, NullWritable, Tuple, NullWritable> {
    static volatile Runnable meanwhile;

    @Override
    protected void map(Tuple row, NullWritable none, Context context)
        throws IOException, InterruptedException {
      context.write(row, none);
    }

    @Override
    protected void cleanup(Context context) {
      Runnable once = meanwhile;
      meanwhile = () -> {};
      once.run();
    }
  }

  private boolean rewriteInOwnJob(boolean oneOfSeveral, Runnable meanwhile) throws Exception {
    Copying.meanwhile = meanwhile;
    Job job = Job.getInstance(conf);
    job.getConfiguration().setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 20);
    if (oneOfSeveral) {
      Input.of(out).addTo(job, Copying.class);
    } else {
      Input.of(out).applyTo(job);
      job.setMapperClass(Copying.class);
    }
    job.setNumReduceTasks(0);
    TupleParquetOutputFormat.builder(out, Input.of(out).schema(conf))
        .index("k")
        .mode(WriteMode.OVERWRITE)
        .applyTo(job);
    return job.waitForCompletion(/* verbose= */ false);
  }

  private void export(JobListener listener) throws IOException {
    ExportJob.toText(Input.of(out), out, text -> text)
        .withMode(WriteMode.OVERWRITE)
        .run(conf, listener);
  }

  private void sky(JobListener listener) throws IOException {
    SkyJob.of(Input.of(out), out, SkyOptions.of("ra", "dec"), OVERWRITE).run(conf, listener);
  }

  /** Appends a row when the job first reports progress. */
  private JobListener appending(long key) {
    AtomicBoolean done = new AtomicBoolean();
    return new JobListener() {
      @Override
      public void progress(String stage, double fraction) {
        try {
          if (!done.getAndSet(true)) {
            ImportJob.of(csv("" + key), out, APPEND).run(conf);
          }
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }

  private Dataset open(JobListener listener) throws IOException {
    return Dataset.open(conf, out).withListener(listener);
  }

  private Input csv(String... keys) throws IOException {
    java.nio.file.Path file = temporary.newFolder().toPath().resolve("in.csv");
    Files.writeString(
        file,
        Stream.of(keys)
            .map(key -> key + ",1.5,2.5\n")
            .collect(Collectors.joining("", "k,ra,dec\n", "")));
    return Input.of(new Path(file.toString()));
  }

  private List<Long> keys() throws IOException {
    try (TupleReader reader = Input.of(out).open(conf)) {
      return reader.nextChunk(100).stream().map(row -> row.getLong("k")).toList();
    }
  }
}
