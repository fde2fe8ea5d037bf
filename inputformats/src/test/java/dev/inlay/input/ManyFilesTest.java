package dev.inlay.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.input.spi.FilePart;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Plans 10 TB in 400,000 files, which is what docs/performance.md projects. */
public class ManyFilesTest {
  private static final int FILES = 400_000;
  private static final long FILE_BYTES = 25_000_000;
  private static final Path FOLDER = new Path("madeup://cluster/warehouse/events/2024");

  @Rule public final TemporaryFolder scratch = new TemporaryFolder();

  @Test
  public void everyFileIsPlannedOnceAndInOrderWithinOneGigabyte() throws Exception {
    assertThat(Runtime.getRuntime().maxMemory()).as("the heap").isLessThanOrEqualTo(1L << 30);
    Configuration conf = new Configuration();
    conf.setClass("fs.madeup.impl", MadeUpFileSystem.class, FileSystem.class);

    ScanPlan plan = ScanPlan.of(Input.of(FOLDER), conf);
    Job job = Job.getInstance(conf);
    plan.applyTo(job, plan.splits(128 << 20), new Path(scratch.getRoot().toURI()));
    List<InputSplit> submitted = new TupleInputFormat().getSplits(job);

    assertThat(plan.bytes()).isEqualTo(10_000_000_000_000L);
    assertThat(plan.schema().names()).containsExactly("id", "name");
    assertThat(submitted.size()).isEqualTo(FILES / 5);
    int files = 0;
    for (InputSplit split : submitted) {
      assertThat(split.getLength()).isEqualTo(5 * FILE_BYTES);
      for (FilePart part : ((TupleSplit) split).parts()) {
        assertThat(part.file().path().getName()).isEqualTo(name(files++));
      }
    }
    assertThat(files).isEqualTo(FILES);

    // On a cluster each of these is a call to the name node.
    MadeUpFileSystem fileSystem = (MadeUpFileSystem) FOLDER.getFileSystem(conf);
    assertThat(fileSystem.opened.get()).as("files opened").isBetween(1, 200);
    assertThat(fileSystem.lookedUp.get()).as("statuses").isBetween(1, 200);
    assertThat(fileSystem.located.get()).as("block locations").isEqualTo(submitted.size());
  }

  private static String name(int file) {
    return "part-" + (1_000_000 + file) + ".csv";
  }

  /** One folder of equal files, which take no space. */
  static final class MadeUpFileSystem extends FilterFileSystem {
    final AtomicInteger opened = new AtomicInteger();
    final AtomicInteger lookedUp = new AtomicInteger();
    final AtomicInteger located = new AtomicInteger();

    MadeUpFileSystem() {
      super(new RawLocalFileSystem());
    }

    @Override
    public URI getUri() {
      return URI.create("madeup://cluster");
    }

    @Override
    public Path makeQualified(Path path) {
      return path;
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      lookedUp.incrementAndGet();
      if (!path.equals(FOLDER) && !path.getName().endsWith(".csv")) {
        throw new FileNotFoundException(path.toString());
      }
      return new FileStatus(FILE_BYTES, path.equals(FOLDER), 3, FILE_BYTES, 0, path);
    }

    @Override
    public FileStatus[] listStatus(Path folder) {
      return IntStream.range(0, FILES)
          .mapToObj(file -> new Path(folder, name(file)))
          .map(path -> new FileStatus(FILE_BYTES, false, 3, FILE_BYTES, 0, path))
          .toArray(FileStatus[]::new);
    }

    @Override
    public BlockLocation[] getFileBlockLocations(Path path, long start, long length) {
      int first = located.incrementAndGet();
      String[] hosts =
          IntStream.range(first, first + 3).mapToObj(i -> "node" + i % 100).toArray(String[]::new);
      return new BlockLocation[] {new BlockLocation(hosts, hosts, 0, FILE_BYTES)};
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) {
      opened.incrementAndGet();
      return new FSDataInputStream(new Content());
    }
  }

  /** A header, and then one record again and again. */
  private static final class Content extends FSInputStream {
    private static final byte[] HEADER = "id,name\n".getBytes(UTF_8);
    private static final byte[] RECORD = "42,kelp\n".getBytes(UTF_8);

    private long position;

    @Override
    public int read() {
      byte[] line = position < HEADER.length ? HEADER : RECORD;
      return position < FILE_BYTES ? line[(int) (position++ % line.length)] : -1;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void seek(long target) {
      position = target;
    }

    @Override
    public boolean seekToNewSource(long target) {
      return false;
    }
  }
}
