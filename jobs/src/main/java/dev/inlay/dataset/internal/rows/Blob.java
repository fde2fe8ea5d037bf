package dev.inlay.dataset.internal.rows;

/** Bytes that many partitions may share, and that nobody changes. */
public final class Blob {
  private final byte[] bytes;

  public Blob(byte[] bytes) {
    this.bytes = bytes;
  }

  public byte[] bytes() {
    return bytes;
  }
}
