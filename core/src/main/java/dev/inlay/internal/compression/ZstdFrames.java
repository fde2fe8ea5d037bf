package dev.inlay.internal.compression;

import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** Reads Zstandard frames. zstd-jni's own stream takes some cuts in a later frame for the end. */
final class ZstdFrames extends BulkInputStream {
  /** The largest block of the format. */
  private static final int BUFFER = 128 << 10;

  /** Direct buffers are freed only by the collector, and a task may read thousands of files. */
  private static final Queue<ByteBuffer> SPARE = new ArrayBlockingQueue<>(32);

  private final InputStream in;
  private final ZstdDecompressCtx context = new ZstdDecompressCtx();
  private final byte[] transfer = new byte[BUFFER / 4];
  private final ByteBuffer packed = emptyBuffer();
  private final ByteBuffer plain = emptyBuffer();
  private boolean betweenFrames;
  private boolean outputPending;
  private boolean closed;

  ZstdFrames(InputStream in) {
    this.in = in;
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    while (!plain.hasRemaining()) {
      if (!packed.hasRemaining() && !outputPending && !refill()) {
        if (betweenFrames) {
          return -1;
        }
        throw new EOFException();
      }
      betweenFrames = context.decompressDirectByteBufferStream(plain.clear(), packed);
      outputPending = !betweenFrames && !plain.hasRemaining();
      plain.flip();
    }
    int count = Math.min(length, plain.remaining());
    plain.get(into, offset, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      context.close();
      SPARE.offer(packed);
      SPARE.offer(plain);
      in.close();
    }
  }

  private static ByteBuffer emptyBuffer() {
    ByteBuffer spare = SPARE.poll();
    return (spare == null ? ByteBuffer.allocateDirect(BUFFER) : spare).limit(0);
  }

  private boolean refill() throws IOException {
    int count = in.read(transfer);
    if (count > 0) {
      packed.clear().put(transfer, 0, count).flip();
    }
    return count >= 0;
  }
}
