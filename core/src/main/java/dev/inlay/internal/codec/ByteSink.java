package dev.inlay.internal.codec;

import java.util.Arrays;

/**
 * A growing byte array. At least {@link #SLACK} bytes of the array always follow its content, so
 * that writers and readers may touch eight bytes at a time.
 */
public final class ByteSink {
  public static final int SLACK = 16;
  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private byte[] array;
  private int size;

  public ByteSink() {
    this(64);
  }

  public ByteSink(int capacity) {
    array = new byte[capacity + SLACK];
  }

  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  /** Cuts the content short, or takes in bytes that were written straight to reserved room. */
  public void setSize(int size) {
    this.size = size;
  }

  public void clear() {
    size = 0;
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, size);
  }

  /** Makes room for this many more bytes, and returns the array. */
  public byte[] reserve(int count) {
    if (count > array.length - size - SLACK) {
      grow(count);
    }
    return array;
  }

  private void grow(int count) {
    long needed = (long) size + count + SLACK;
    if (needed > LONGEST_ARRAY) {
      throw new IllegalStateException("A buffer cannot grow to " + needed + " bytes.");
    }
    // Some room is left after one long value, or the next byte would have it copied again.
    long roomy = Math.max(needed + needed / 16, array.length * 3L / 2);
    array = Arrays.copyOf(array, (int) Math.min(LONGEST_ARRAY, roomy));
  }

  public void put(int oneByte) {
    reserve(1)[size++] = (byte) oneByte;
  }

  public void put(byte[] source, int offset, int length) {
    System.arraycopy(source, offset, reserve(length), size, length);
    size += length;
  }

  public void putIntLe(int value) {
    Bytes.putIntLe(reserve(Integer.BYTES), size, value);
    size += Integer.BYTES;
  }

  public void putLongLe(long value) {
    Bytes.putLongLe(reserve(Long.BYTES), size, value);
    size += Long.BYTES;
  }

  /** The low {@code count} bytes of a value, from 1 to 8, most significant first. */
  public void putBigEndian(long value, int count) {
    long leftAligned = value << (Long.SIZE - count * Byte.SIZE);
    Bytes.putLongLe(reserve(count), size, Long.reverseBytes(leftAligned));
    size += count;
  }

  /** Seven bits a byte, low bits first, as in Avro and Parquet. */
  public void putVarint(long unsigned) {
    size = Varints.write(reserve(Varints.LONGEST), size, unsigned);
  }

  /** A signed number as Avro writes it. */
  public void putZigzag(long value) {
    putVarint(Varints.zigzag(value));
  }
}
