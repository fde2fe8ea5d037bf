package dev.inlay.job.internal.sort;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.KeyedRecord;
import dev.inlay.internal.codec.KeyedRows;
import dev.inlay.internal.fs.NamedOutput;
import dev.inlay.output.parquet.internal.RowSpan;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Records on the task's own disk, in checksummed blocks. Closing it deletes it. */
final class SpillFile implements RowSpan, Closeable {
  static final int BLOCK_BYTES = 128 << 10;

  /** The block's length, then its checksum. */
  private static final int HEADER = 2 * Integer.BYTES;

  private final Path path;
  private final Progressable task;
  private @Nullable ByteSink block;
  private @Nullable OutputStream out;
  private long blocks;
  private long rows;
  private long rowBytes;
  private int largestBlock;

  /**
   * Where a task spills.
   *
   * @param task is told as blocks are read, or Hadoop would take a long merge for a hang
   */
  record Disk(Path folder, Progressable task) {}

  SpillFile(Disk disk) throws IOException {
    task = disk.task;
    path = Files.createTempFile(Files.createDirectories(disk.folder), "sort", ".spill");
  }

  void add(KeyedRows source, int from, int to) throws IOException {
    for (int i = from; i < to; i++) {
      add(source.bytes(), source.order()[i]);
    }
  }

  void add(byte[] bytes, int record) throws IOException {
    if (block == null) {
      block = new ByteSink(BLOCK_BYTES);
      block.setSize(HEADER);
    }
    KeyedRecord.copy(bytes, record, block);
    rows++;
    rowBytes += KeyedRecord.rowLength(bytes, record);
    if (block.size() >= BLOCK_BYTES) {
      flush(block);
    }
  }

  private void flush(ByteSink full) throws IOException {
    if (out == null) {
      out = NamedOutput.temporary(path);
    }
    int length = full.size() - HEADER;
    Bytes.putIntLe(full.array(), 0, length);
    Bytes.putIntLe(full.array(), Integer.BYTES, checksum(full.array(), HEADER, length));
    out.write(full.array(), 0, full.size());
    full.setSize(HEADER);
    largestBlock = Math.max(largestBlock, length);
    blocks++;
  }

  private static int checksum(byte[] bytes, int offset, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, offset, length);
    return (int) checksum.getValue();
  }

  /** Ends the writing. */
  SpillFile seal() throws IOException {
    if (block != null && block.size() > HEADER) {
      flush(block);
    }
    block = null;
    if (out != null) {
      out.close();
      out = null;
    }
    return this;
  }

  /** What a {@link Cursor} will hold in memory. */
  int largestBlock() {
    return largestBlock;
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
    KeyedRows batch = new KeyedRows();
    try (Cursor cursor = new Cursor()) {
      while (cursor.nextBlock()) {
        batch.clear();
        batch.addAll(cursor.bytes(), 0, cursor.content.size());
        reader.read(batch, 0, batch.count());
      }
    }
  }

  Cursor cursor() throws IOException {
    return new Cursor();
  }

  @Override
  public void close() throws IOException {
    try {
      if (out != null) {
        out.close();
      }
    } finally {
      Files.deleteIfExists(path);
    }
  }

  /** Reads a sealed file's records in order. */
  final class Cursor implements Closeable {
    private final DataInputStream in = new DataInputStream(Files.newInputStream(path));
    private final ByteSink content = new ByteSink(largestBlock + HEADER);
    private long blocksLeft = blocks;
    private int record;
    private int next;

    private Cursor() throws IOException {}

    byte[] bytes() {
      return content.array();
    }

    int record() {
      return record;
    }

    boolean advance() throws IOException {
      if (next == content.size() && !nextBlock()) {
        return false;
      }
      record = next;
      next = KeyedRecord.end(bytes(), record);
      return true;
    }

    private boolean nextBlock() throws IOException {
      if (blocksLeft-- == 0) {
        return false;
      }
      task.progress();
      in.readFully(bytes(), 0, HEADER);
      int length = Math.max(0, Math.min(largestBlock, Bytes.intLe(bytes(), 0)));
      int expected = Bytes.intLe(bytes(), Integer.BYTES);
      in.readFully(bytes(), 0, length);
      if (checksum(bytes(), 0, length) != expected) {
        throw new IOException("The temporary file " + path + " was damaged on disk.");
      }
      content.setSize(length);
      next = 0;
      return true;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
