package dev.inlay.input.internal.lines;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.compression.Compression;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/**
 * The blocks of a bzip2 file, from any offset. A block starts at any bit, with a 48-bit mark, and
 * runs to the next mark. Each is handed to the decompressor as an archive of its own, so its
 * checksum is verified. Hadoop's codec is not used, because it takes a cut file for a whole one.
 */
final class Bzip2Blocks implements Closeable {
  private static final long BLOCK_MARK = 0x314159265359L;
  private static final long END_MARK = 0x177245385090L;
  private static final int MARK_BITS = 48;
  private static final int CHECKSUM_BITS = 32;
  private static final byte[] HEADER = {'B', 'Z', 'h', '9'};

  /** 900,000 symbols of at most 20 bits, and their tables. */
  private static final int LONGEST_BLOCK = 3 << 20;

  private final InputFile file;
  private final StoredInput input;
  private final byte[] chunk = new byte[16 << 10];
  private int chunkAt;
  private int chunkEnd;

  /** The stored bytes from {@link #keptFrom} up to the latest mark. */
  private final ByteSink kept = new ByteSink();

  private long keptFrom;
  private long recent;
  private boolean started;

  /** The latest mark and its first bit; 0 at the end of the file. */
  private long mark;

  private long markBit;
  private long blockBit;

  Bzip2Blocks(TextFile text, long from) throws IOException {
    file = text.file();
    input = new StoredInput(file, text.conf());
    keptFrom = from;
  }

  /** Whether a block starts before an offset. Use this or {@link #next}, not both. */
  boolean findFirstBefore(long offset) throws IOException {
    do {
      findMark(offset + Long.BYTES);
    } while (mark == END_MARK && endOfArchive());
    return mark == BLOCK_MARK && markBit / Byte.SIZE < offset;
  }

  /** Moves to the next block, if there is one. */
  boolean next() throws IOException {
    if (!started) {
      started = true;
      findMark(Long.MAX_VALUE);
    }
    while (mark == END_MARK) {
      long nextArchive = archiveEnd();
      boolean more = endOfArchive();
      findMark(Long.MAX_VALUE);
      if (more && (mark == 0 || markBit != (nextArchive + HEADER.length) * Byte.SIZE)) {
        throw unreadable();
      }
    }
    if (mark == 0) {
      return false;
    }
    blockBit = markBit;
    int drop = (int) (start() - keptFrom);
    System.arraycopy(kept.array(), drop, kept.array(), 0, kept.size() - drop);
    kept.setSize(kept.size() - drop);
    keptFrom += drop;
    findMark(Long.MAX_VALUE);
    if (mark == 0) {
      throw truncated();
    }
    return true;
  }

  /** The offset of the byte in which the block starts. */
  long start() {
    return blockBit / Byte.SIZE;
  }

  /** The block's text. */
  InputStream open() throws IOException {
    long bits = markBit - blockBit;
    int whole = (int) (bits / Byte.SIZE);
    int spare = (int) (bits % Byte.SIZE);
    int shift = (int) (blockBit % Byte.SIZE);
    byte[] source = kept.array();
    ByteSink archive = new ByteSink(whole + 32);
    archive.put(HEADER, 0, HEADER.length);
    for (int i = 0; i <= whole; i++) {
      archive.put((source[i] << shift) | ((source[i + 1] & 0xFF) >>> (Byte.SIZE - shift)));
    }
    // The end mark follows the last bit at once, and the checksum of one block is the archive's.
    archive.setSize(archive.size() - 1);
    long lastBits = (archive.array()[archive.size()] & 0xFFL) >>> (Byte.SIZE - spare);
    long checksum =
        Integer.toUnsignedLong(Bytes.intBe(archive.array(), HEADER.length + MARK_BITS / Byte.SIZE));
    archive.putBigEndian(((lastBits << MARK_BITS) | END_MARK) >>> spare, MARK_BITS / Byte.SIZE);
    archive.putBigEndian(((END_MARK << CHECKSUM_BITS) | checksum) << (Byte.SIZE - spare), 5);
    archive.setSize(archive.size() - (spare == 0 ? 1 : 0));
    try {
      return Compression.BZIP2.decompress(
          new ByteArrayInputStream(archive.array(), 0, archive.size()));
    } catch (IOException e) {
      throw unreadable();
    }
  }

  private long archiveEnd() {
    return (markBit + MARK_BITS + CHECKSUM_BITS + Byte.SIZE - 1) / Byte.SIZE;
  }

  /** At an end mark: checks that the archive is whole, and returns whether another follows. */
  private boolean endOfArchive() throws DataException {
    if (archiveEnd() > file.length()) {
      throw truncated();
    }
    return archiveEnd() < file.length();
  }

  private void findMark(long before) throws IOException {
    mark = 0;
    while (mark == 0 && keptFrom + kept.size() < before) {
      if (chunkAt == chunkEnd) {
        chunkAt = 0;
        chunkEnd = Math.max(0, input.read(keptFrom + kept.size(), chunk, 0, chunk.length));
        if (chunkEnd == 0) {
          return;
        }
        if (kept.size() > LONGEST_BLOCK) {
          throw unreadable();
        }
      }
      kept.put(chunk[chunkAt]);
      recent = (recent << Byte.SIZE) | (chunk[chunkAt++] & 0xFF);
      for (int shift = 0; shift < Byte.SIZE; shift++) {
        long bits = (recent >>> shift) & ((1L << MARK_BITS) - 1);
        if ((bits == BLOCK_MARK || bits == END_MARK)
            && (long) kept.size() * Byte.SIZE >= MARK_BITS + shift) {
          mark = bits;
          markBit = (keptFrom + kept.size()) * Byte.SIZE - shift - MARK_BITS;
        }
      }
    }
  }

  private DataException truncated() {
    return new DataException(file + " is truncated: its last bzip2 block has no end.");
  }

  /** The file is damaged, or a mark's bits occur by chance. Reading in sequence tells which. */
  ReplanException unreadable() {
    return new ReplanException(
        ReplanException.Remedy.READ_WHOLE,
        file.toString(),
        "",
        file
            + " has a bzip2 block that cannot be read on its own, and may be damaged. Set inlay.input.split to false.");
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
