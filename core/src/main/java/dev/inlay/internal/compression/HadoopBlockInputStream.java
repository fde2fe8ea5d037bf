package dev.inlay.internal.compression;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Reads the framing of Hadoop's Snappy and LZ4 codecs: blocks, each its plain length and then
 * chunks, each its compressed length and its bytes. Hadoop's own reader takes a cut for the end.
 */
final class HadoopBlockInputStream extends BulkInputStream {
  /** Hadoop's chunks are 256 KiB unless configured otherwise. */
  private static final int MAX_CHUNK = 32 << 20;

  private final DataInputStream in;
  private final BlockCodec codec;
  private byte[] packed = new byte[0];
  private byte[] plain = new byte[0];
  private int position;
  private int end;
  private int leftInBlock;

  HadoopBlockInputStream(InputStream in, BlockCodec codec) {
    this.in = new DataInputStream(in);
    this.codec = codec;
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    while (position == end) {
      if (leftInBlock != 0) {
        readChunk();
      } else if (!startBlock()) {
        return -1;
      }
    }
    int count = Math.min(length, end - position);
    System.arraycopy(plain, position, into, offset, count);
    position += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean startBlock() throws IOException {
    int first = in.read();
    if (first < 0) {
      return false;
    }
    leftInBlock = first << 24 | in.readUnsignedByte() << 16 | in.readUnsignedShort();
    return true;
  }

  private void readChunk() throws IOException {
    int length = in.readInt();
    if (leftInBlock < 0 || length <= 0 || length > MAX_CHUNK) {
      throw new IOException("a block has an impossible length");
    }
    if (packed.length < length) {
      packed = new byte[length];
    }
    in.readFully(packed, 0, length);
    int limit = (int) Math.min(codec.plainLimit(packed, length), Math.min(leftInBlock, MAX_CHUNK));
    if (plain.length < limit) {
      plain = new byte[limit];
    }
    end = codec.decompress(packed, length, plain, limit);
    position = 0;
    leftInBlock -= end;
  }
}
