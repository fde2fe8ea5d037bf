package dev.inlay.internal.codec;

import java.util.Arrays;

/**
 * The layout of a row with its sort key: two 16-bit lengths, the key, and the Avro-encoded row. If
 * either length needs more, those four bytes are all ones and two 32-bit lengths follow them.
 */
public final class KeyedRecord {
  public static final int SHORT_HEADER = 4;
  public static final int LONG_HEADER = 12;
  static final int LONGEST_SHORT = 0xFFFE;
  static final int LONG_MARK = -1;

  private KeyedRecord() {}

  public static int keyStart(byte[] bytes, int record) {
    return record + (Bytes.intLe(bytes, record) == LONG_MARK ? LONG_HEADER : SHORT_HEADER);
  }

  public static int keyLength(byte[] bytes, int record) {
    int header = Bytes.intLe(bytes, record);
    return header == LONG_MARK ? Bytes.intLe(bytes, record + 4) : header & 0xFFFF;
  }

  public static int rowStart(byte[] bytes, int record) {
    return keyStart(bytes, record) + keyLength(bytes, record);
  }

  public static int rowLength(byte[] bytes, int record) {
    int header = Bytes.intLe(bytes, record);
    return header == LONG_MARK ? Bytes.intLe(bytes, record + 8) : header >>> 16;
  }

  public static int end(byte[] bytes, int record) {
    return rowStart(bytes, record) + rowLength(bytes, record);
  }

  public static int compareKeys(byte[] a, int recordA, byte[] b, int recordB) {
    return Arrays.compareUnsigned(
        a,
        keyStart(a, recordA),
        rowStart(a, recordA),
        b,
        keyStart(b, recordB),
        rowStart(b, recordB));
  }

  /** Eight bytes of the key from an offset within it, padded with zeros: they order as it does. */
  public static long keyWord(byte[] bytes, int record, int offset) {
    int left = keyLength(bytes, record) - offset;
    long word = Bytes.longBe(bytes, keyStart(bytes, record) + offset);
    return left >= Long.BYTES ? word : word & ~(-1L >>> (left * Byte.SIZE));
  }

  /** Appends a copy of a record. */
  public static void copy(byte[] bytes, int record, ByteSink to) {
    to.put(bytes, record, end(bytes, record) - record);
  }
}
