package dev.inlay.internal.batch;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.Bytes;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * Turns some rows of a batch into a block of bytes for the shuffle or a temporary file, and back.
 *
 * <p>A block has its number of rows, and then each column: how many are not null, a mark for each
 * row if any is, and the values. Those are numbers, or lengths followed by bytes. Numbers are
 * stored as their distance from the least, without the low bits that all lack, in as few bytes as
 * the greatest needs. Not thread-safe.
 */
public final class Blocks {
  /** Changes with the layout, so that no run resumes from blocks that it cannot read. */
  public static final int VERSION = 2;

  /** Rows are cut into blocks of about this much in memory, unless one row is larger. */
  public static final int USUAL_BYTES = 192 << 10;

  /** The least number, the shift and the width. */
  private static final int NUMBERS_HEADER = Long.BYTES + 2;

  /** Each column's part of each block, column by column. */
  private final ByteSink parts = new ByteSink();

  private final ByteSink block = new ByteSink();
  private long[] numbers = {};
  private int[] partStarts = {};

  /** Takes a block, which is good only during the call. */
  public interface Sink {
    /** {@code place} is that of the block's first row. */
    void take(int place, byte[] block, int length) throws IOException;
  }

  /** Writes the rows from one place up to another, with no more memory than one block takes. */
  public void write(KeyedRows rows, int from, int to, Sink sink) throws IOException {
    for (int next = from; next < to; ) {
      int end = blockEnd(rows, next, to);
      writeAtOnce(rows, new int[] {next, end}, sink);
      next = end;
    }
  }

  /** Writes all rows, in blocks that cross none of these rising places, the last being the end. */
  public void write(KeyedRows rows, int[] ends, Sink sink) throws IOException {
    IntStream.Builder cuts = IntStream.builder().add(0);
    int next = 0;
    for (int end : ends) {
      while (next < end) {
        next = blockEnd(rows, next, end);
        cuts.add(next);
      }
    }
    writeAtOnce(rows, cuts.build().toArray(), sink);
  }

  private static int blockEnd(KeyedRows rows, int from, int to) {
    long fixedBytes = (long) Long.BYTES * Math.max(1, rows.batch().columns().length);
    int count = (int) Math.max(1, Math.min(to - from, USUAL_BYTES / fixedBytes));
    while (count > 1 && count * fixedBytes + rows.slicedBytes(from, from + count) > USUAL_BYTES) {
      count = count * 2 / 3;
    }
    return from + count;
  }

  /** One column after another, since a column fits the processor's cache and the batch does not. */
  private void writeAtOnce(KeyedRows rows, int[] cuts, Sink sink) throws IOException {
    ColumnVector[] columns = rows.batch().columns();
    int blocks = cuts.length - 1;
    if (partStarts.length <= columns.length * blocks) {
      partStarts = new int[2 * columns.length * blocks + 1];
    }
    parts.clear();
    int part = 0;
    for (ColumnVector column : columns) {
      for (int i = 0; i < blocks; i++) {
        putPart(column, rows.order(), cuts[i], cuts[i + 1]);
        partStarts[++part] = parts.size();
      }
    }
    for (int i = 0; i < blocks; i++) {
      assemble(cuts[i + 1] - cuts[i], i, blocks, part);
      sink.take(cuts[i], block.array(), block.size());
    }
  }

  private void assemble(int rows, int firstPart, int step, int partCount) {
    block.clear();
    block.putIntLe(rows);
    for (int part = firstPart; part < partCount; part += step) {
      block.put(parts.array(), partStarts[part], partStarts[part + 1] - partStarts[part]);
    }
    // A reader takes eight bytes at a time.
    block.putLongLe(0);
  }

  private void putPart(ColumnVector column, int[] order, int from, int to) {
    if (numbers.length < to - from) {
      numbers = new long[2 * (to - from)];
    }
    int count = column.gather(order, from, to, numbers, 0);
    parts.putIntLe(count);
    if (count < to - from) {
      putMarks(column.nulls(), order, from, to);
    }
    putNumbers(count, column.isSliced() ? 0xFFFF_FFFFL : -1);
    if (column.isSliced()) {
      Slices.move(numbers, 0, count, column.bytes().array(), parts);
    }
  }

  private void putMarks(byte[] nulls, int[] order, int from, int to) {
    for (int start = from; start < to; start += Integer.SIZE) {
      int bits = 0;
      for (int i = start, end = Math.min(to, start + Integer.SIZE); i < end; i++) {
        bits |= nulls[order[i]] << (i - start);
      }
      parts.putIntLe(bits);
    }
  }

  private void putNumbers(int count, long mask) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    long bits = 0;
    for (int i = 0; i < count; i++) {
      long value = numbers[i] & mask;
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
      bits |= value;
    }
    int shift = Long.numberOfTrailingZeros(bits) % Long.SIZE;
    int width = (Long.SIZE - Long.numberOfLeadingZeros((greatest - least) >>> shift) + 7) / 8;
    byte[] bytes = parts.reserve(NUMBERS_HEADER + count * width);
    int at = parts.size();
    Bytes.putLongLe(bytes, at, least);
    bytes[at + Long.BYTES] = (byte) shift;
    bytes[at + Long.BYTES + 1] = (byte) width;
    parts.setSize(pack(numbers, count, mask, least, shift, width, bytes, at + NUMBERS_HEADER));
  }

  private static int pack(
      long[] from, int count, long mask, long least, int shift, int width, byte[] to, int start) {
    int at = start;
    for (int i = 0; i < count; i++, at += width) {
      Bytes.putLongLe(to, at, ((from[i] & mask) - least) >>> shift);
    }
    return at;
  }

  /** Adds the rows of a block, which is trusted, to a batch of the same types. */
  public static void read(byte[] block, Batch batch) throws DataException {
    ByteSource in = new ByteSource().reset(block, 0);
    int rows = in.nextIntLe();
    int first = batch.size();
    batch.reserve(rows);
    for (ColumnVector column : batch.columns()) {
      int count = in.nextIntLe();
      if (count < rows) {
        readMarks(in, column.nullsToSet(), first, first + rows);
      }
      readNumbers(in, column.values(), first, first + count);
      if (column.isSliced()) {
        int length = placeEndToEnd(column.values(), first, first + count, column.bytes().size());
        column.bytes().put(block, in.skip(length), length);
      }
      column.spread(first, first + rows, count);
    }
    batch.added(rows);
  }

  private static void readMarks(ByteSource in, byte[] nulls, int from, int to) {
    for (int start = from; start < to; start += Integer.SIZE) {
      int bits = in.nextIntLe();
      for (int i = start, end = Math.min(to, start + Integer.SIZE); i < end; i++, bits >>>= 1) {
        nulls[i] = (byte) (bits & 1);
      }
    }
  }

  private static void readNumbers(ByteSource in, long[] values, int from, int to) {
    long least = in.nextLongLe();
    int shift = in.nextByte();
    int width = in.nextByte();
    long mask = width == 0 ? 0 : -1L >>> (Long.SIZE - width * Byte.SIZE);
    byte[] bytes = in.array();
    for (int i = from, at = in.skip((to - from) * width); i < to; i++, at += width) {
      values[i] = ((Bytes.longLe(bytes, at) & mask) << shift) + least;
    }
  }

  /** Makes slices of lengths, and returns their sum. */
  private static int placeEndToEnd(long[] lengths, int from, int to, int start) {
    int at = start;
    for (int i = from; i < to; i++) {
      int length = (int) lengths[i];
      lengths[i] = Slices.of(at, length);
      at += length;
    }
    return at - start;
  }

  /** For a block on a disk that has no checksums of its own. */
  public static int checksum(byte[] bytes, int offset, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, offset, length);
    return (int) checksum.getValue();
  }
}
