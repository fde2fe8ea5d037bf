package dev.inlay.input.internal.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/** Turns rising positions in transcoded text into offsets in the file, by decoding it again. */
final class StoredOffsets implements Closeable {
  private static final int CHUNK = 4096;

  private final TextFile file;
  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer stored = ByteBuffer.allocate(CHUNK).flip();
  private final CharBuffer text = CharBuffer.allocate(CHUNK);
  private long bytesRead;
  private long position;

  /** A second pass over the file, for {@link #bytes}. */
  private @Nullable InputStream copy;

  private long copied;

  StoredOffsets(TextFile file) throws IOException {
    this.file = file;
    in = file.file().content(file.conf());
    decoder = file.lines().encoding().charset().newDecoder();
  }

  long offsetOf(long target) throws IOException {
    int room = 1;
    while (position < target) {
      stored.compact();
      int count = in.readNBytes(stored.array(), stored.position(), stored.remaining());
      bytesRead += count;
      int available = stored.position(stored.position() + count).flip().remaining();
      // No character is more than three bytes of UTF-8, so this many cannot overshoot.
      text.clear().limit((int) Math.max(room, Math.min(CHUNK, (target - position) / 3)));
      CoderResult result = decoder.decode(stored, text, false);
      position += text.flip().toString().getBytes(UTF_8).length;
      if (result.isError() && position < target) {
        stored.position(stored.position() + result.length());
        position++;
      } else if (result.isUnderflow() && stored.remaining() == available) {
        break;
      }
      // A surrogate pair comes whole or not at all.
      room = result.isOverflow() && text.limit() == 0 ? 2 : 1;
    }
    return bytesRead - stored.remaining();
  }

  /** The stored bytes between two positions. */
  byte[] bytes(long from, long to) throws IOException {
    long start = offsetOf(from);
    long end = offsetOf(to);
    if (copy == null) {
      copy = file.file().content(file.conf());
    }
    copy.skipNBytes(start - copied);
    copied = end;
    return copy.readNBytes((int) (end - start));
  }

  @Override
  public void close() throws IOException {
    try (in) {
      if (copy != null) {
        copy.close();
      }
    }
  }
}
