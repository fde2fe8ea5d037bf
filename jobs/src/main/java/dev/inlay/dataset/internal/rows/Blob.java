package dev.inlay.dataset.internal.rows;

import java.io.Serializable;

/** Bytes that many partitions may share, and that nobody changes. */
public final class Blob implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[] bytes;

  public Blob(byte[] bytes) {
    this.bytes = bytes;
  }

  public byte[] bytes() {
    return bytes;
  }
}
