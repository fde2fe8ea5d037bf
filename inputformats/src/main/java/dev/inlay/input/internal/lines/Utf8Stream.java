package dev.inlay.input.internal.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;

/**
 * Text of any charset as UTF-8. Bytes that are not text become a byte that UTF-8 forbids, so that
 * the reader reports them with their line and column like any other bad value.
 */
final class Utf8Stream extends InputStream {
  private static final int CHUNK = 4096;
  private static final byte FORBIDDEN = (byte) 0xFF;

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final CharsetEncoder encoder =
      UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);
  private final ByteBuffer stored = ByteBuffer.allocate(CHUNK).flip();
  private final CharBuffer text = CharBuffer.allocate(CHUNK);
  private final ByteBuffer utf8 = ByteBuffer.allocate(3 * CHUNK + 1).flip();
  private boolean ended;

  Utf8Stream(InputStream in, Charset charset) {
    this.in = in;
    this.decoder = charset.newDecoder();
  }

  @Override
  public int read() throws IOException {
    return fill() ? utf8.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, utf8.remaining());
    utf8.get(into, offset, count);
    return count;
  }

  private boolean fill() throws IOException {
    while (!utf8.hasRemaining() && (!ended || stored.hasRemaining())) {
      stored.compact();
      int wanted = stored.remaining();
      int count = in.readNBytes(stored.array(), stored.position(), wanted);
      ended |= count < wanted;
      stored.position(stored.position() + count).flip();
      CoderResult result = decoder.decode(stored, text.clear(), ended);
      encoder.reset().encode(text.flip(), utf8.clear(), true);
      if (result.isError()) {
        stored.position(stored.position() + result.length());
        utf8.put(FORBIDDEN);
      }
      utf8.flip();
    }
    return utf8.hasRemaining();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
