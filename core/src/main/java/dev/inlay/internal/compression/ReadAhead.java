package dev.inlay.internal.compression;

import dev.inlay.internal.fs.Pulse;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses on a thread of its own, so that another core can parse. It starts only once a good
 * deal has been read, since many readers want just a file's head.
 */
final class ReadAhead extends BulkInputStream {
  private static final int CHUNK_BYTES = 256 << 10;
  private static final int CHUNKS = 8;

  /** A chunk that is not full is the last, and may end in a failure. */
  @SuppressWarnings("ArrayRecordComponent") // Chunks are never compared.
  private record Chunk(byte[] bytes, int length, @Nullable Throwable failure) {}

  private final InputStream source;
  private final BlockingQueue<byte[]> empty = new ArrayBlockingQueue<>(CHUNKS);
  private final BlockingQueue<Chunk> filled = new ArrayBlockingQueue<>(CHUNKS);
  private long readInPlace;
  private @Nullable Thread thread;
  private @Nullable Chunk current;
  private int position;
  private volatile boolean closed;

  ReadAhead(InputStream source) {
    this.source = source;
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    if (closed || readInPlace < (long) CHUNKS * CHUNK_BYTES) {
      int count = source.read(into, offset, length);
      readInPlace += Math.max(0, count);
      return count;
    }
    Chunk chunk = current == null || position == CHUNK_BYTES ? nextChunk() : current;
    if (position == chunk.length) {
      return end(chunk.failure);
    }
    int count = Math.min(length, chunk.length - position);
    System.arraycopy(chunk.bytes, position, into, offset, count);
    position += count;
    return count;
  }

  private static int end(@Nullable Throwable failure) throws IOException {
    if (failure instanceof IOException checked) {
      throw checked;
    }
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw (RuntimeException) failure;
    }
    return -1;
  }

  private Chunk nextChunk() throws InterruptedIOException {
    if (thread == null) {
      for (int i = 0; i < CHUNKS; i++) {
        empty.add(new byte[CHUNK_BYTES]);
      }
      thread = new Thread(this::fillChunks, "inlay-decompress");
      thread.setDaemon(true);
      thread.start();
    }
    try {
      Chunk next = filled.take();
      if (current != null) {
        empty.add(current.bytes);
      }
      current = next;
      position = 0;
      Pulse.beat();
      return next;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The read was stopped.");
    }
  }

  private void fillChunks() {
    try {
      for (int length = CHUNK_BYTES; length == CHUNK_BYTES && !closed; ) {
        Chunk chunk = fill(empty.take());
        length = chunk.length;
        filled.add(chunk);
      }
    } catch (InterruptedException nobodyIsWaiting) {
      Thread.currentThread().interrupt();
    }
  }

  private Chunk fill(byte[] bytes) {
    int length = 0;
    try {
      for (int count = 0; count >= 0 && length < CHUNK_BYTES; length += Math.max(0, count)) {
        count = source.read(bytes, length, CHUNK_BYTES - length);
      }
      return new Chunk(bytes, length, null);
    } catch (IOException | RuntimeException | Error e) {
      return new Chunk(bytes, length, e);
    }
  }

  /** Waits for the thread, as a decoder must not be closed in the middle of a read. */
  @Override
  public void close() throws IOException {
    closed = true;
    boolean interrupted = false;
    while (thread != null && thread.isAlive()) {
      thread.interrupt();
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    source.close();
  }
}
