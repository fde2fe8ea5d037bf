package dev.inlay.internal.codec;

/** A moving position in bytes that {@link ByteSink} wrote. It needs no slack after them. */
public final class ByteSource {
  private byte[] array = {};
  private int position;

  public ByteSource reset(byte[] array, int position) {
    this.array = array;
    this.position = position;
    return this;
  }

  public byte[] array() {
    return array;
  }

  public int position() {
    return position;
  }

  /** Moves past bytes, and returns where they start. */
  public int skip(int count) {
    int start = position;
    position += count;
    return start;
  }

  public int nextByte() {
    return array[position++];
  }

  public int nextIntLe() {
    return Bytes.intLe(array, skip(Integer.BYTES));
  }

  public long nextLongLe() {
    return Bytes.longLe(array, skip(Long.BYTES));
  }

  public long nextVarint() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      long next = array[position++];
      value |= (next & 0x7F) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  public long nextZigzag() {
    return Varints.unzigzag(nextVarint());
  }
}
