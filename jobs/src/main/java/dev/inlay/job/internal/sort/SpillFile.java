package dev.inlay.job.internal.sort;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.batch.Blocks;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.fs.NamedOutput;
import dev.inlay.output.parquet.internal.RowSpan;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Rows on the task's own disk, in checksummed blocks. Closing it deletes it. */
final class SpillFile implements RowSpan, Closeable {
  /** The block's length, then its checksum. */
  private static final int HEADER = 2 * Integer.BYTES;

  /** The objects of a batch's column. */
  private static final long COLUMN_BYTES = 160;

  private final Path path;
  private final Progressable task;
  private final KeyedRows like;
  private @Nullable Writing writing;
  private long blocks;
  private long rows;
  private long rowBytes;
  private int largestBlock;

  /** What is let go of once the file is sealed. Rows that come one by one wait in the batch. */
  private record Writing(OutputStream out, Blocks encoder, KeyedRows waiting) {}

  /**
   * Where a task spills.
   *
   * @param task is told as blocks are read, or Hadoop would take a long merge for a hang
   */
  record Disk(Path folder, Progressable task) {}

  /** For rows of the same columns and index as these. */
  SpillFile(Disk disk, KeyedRows like) throws IOException {
    this.like = like;
    task = disk.task;
    path = Files.createTempFile(Files.createDirectories(disk.folder), "sort", ".spill");
    writing = new Writing(NamedOutput.temporary(path), new Blocks(), like.another());
  }

  /** Adds the rows from one place in their order up to another. */
  void add(KeyedRows source, int from, int to) throws IOException {
    writeWaiting();
    write(source, from, to);
  }

  void add(KeyedRows source, int row) throws IOException {
    KeyedRows waiting = requireNonNull(writing).waiting;
    waiting.add(source, row);
    if (waiting.byteCount() >= Blocks.USUAL_BYTES) {
      writeWaiting();
    }
  }

  private void writeWaiting() throws IOException {
    KeyedRows waiting = requireNonNull(writing).waiting;
    write(waiting, 0, waiting.count());
    waiting.clear();
  }

  private void write(KeyedRows source, int from, int to) throws IOException {
    rows += to - from;
    rowBytes += RowSpan.bytesOf(source, from, to);
    requireNonNull(writing).encoder.write(source, from, to, this::store);
  }

  private void store(int place, byte[] block, int length) throws IOException {
    byte[] header = new byte[HEADER];
    Bytes.putIntLe(header, 0, length);
    Bytes.putIntLe(header, Integer.BYTES, Blocks.checksum(block, 0, length));
    OutputStream out = requireNonNull(writing).out;
    out.write(header);
    out.write(block, 0, length);
    largestBlock = Math.max(largestBlock, length);
    blocks++;
  }

  /** Ends the writing. */
  SpillFile seal() throws IOException {
    if (writing != null) {
      writeWaiting();
      writing.out.close();
      writing = null;
    }
    return this;
  }

  /** What a {@link Cursor} will hold in memory: a block's rows, in arrays with room to spare. */
  long cursorBytes() {
    return largestBlock + 2L * Blocks.USUAL_BYTES + COLUMN_BYTES * like.batch().columns().length;
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  public long bytes() {
    return rowBytes;
  }

  @Override
  public void replay(Reader reader) throws IOException {
    try (Cursor cursor = new Cursor()) {
      while (cursor.nextBlock()) {
        reader.read(cursor.rows(), 0, cursor.rows().count());
      }
    }
  }

  Cursor cursor() throws IOException {
    return new Cursor();
  }

  @Override
  public void close() throws IOException {
    try {
      if (writing != null) {
        writing.out.close();
      }
    } finally {
      Files.deleteIfExists(path);
    }
  }

  /** Reads a sealed file's rows in order. */
  final class Cursor implements Closeable {
    private final DataInputStream in = new DataInputStream(Files.newInputStream(path));
    private final KeyedRows content = like.another();
    private long blocksLeft = blocks;
    private int row = -1;

    private Cursor() throws IOException {}

    KeyedRows rows() {
      return content;
    }

    int row() {
      return row;
    }

    boolean advance() throws IOException {
      return ++row < content.count() || nextBlock();
    }

    private boolean nextBlock() throws IOException {
      if (blocksLeft == 0) {
        return false;
      }
      blocksLeft--;
      task.progress();
      byte[] header = new byte[HEADER];
      in.readFully(header);
      byte[] block = new byte[Math.max(0, Math.min(largestBlock, Bytes.intLe(header, 0)))];
      in.readFully(block);
      if (Blocks.checksum(block, 0, block.length) != Bytes.intLe(header, Integer.BYTES)) {
        throw new IOException("The temporary file " + path + " was damaged on disk.");
      }
      content.clear();
      content.addBlock(block);
      row = 0;
      return true;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
