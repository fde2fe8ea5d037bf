package dev.inlay.input.votable.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.astropy.VoDocument;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.compression.BulkInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;

/** The bytes that the text of the element that has just started spells. */
final class Base64Text extends BulkInputStream {
  private static final int GROUP = 4;

  private final VoDocument document;
  private final int depth;
  private final ByteSink letters = new ByteSink();
  private ByteBuffer decoded = ByteBuffer.allocate(0);

  Base64Text(VoDocument document) {
    this.document = document;
    depth = document.depth();
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    while (!decoded.hasRemaining()) {
      String piece = document.nextText(depth);
      if (piece == null && letters.size() == 0) {
        return -1;
      }
      for (int at = 0; piece != null && at < piece.length(); at++) {
        if (piece.charAt(at) > ' ') {
          letters.put(Math.min(piece.charAt(at), Byte.MAX_VALUE));
        }
      }
      int whole = piece == null ? letters.size() : letters.size() / GROUP * GROUP;
      try {
        decoded = Base64.getDecoder().decode(ByteBuffer.wrap(letters.array(), 0, whole));
      } catch (IllegalArgumentException e) {
        throw new DataException("The VOTable is malformed: its stream is not Base64.", e);
      }
      System.arraycopy(letters.array(), whole, letters.array(), 0, letters.size() - whole);
      letters.setSize(letters.size() - whole);
    }
    int count = Math.min(length, decoded.remaining());
    decoded.get(into, offset, count);
    return count;
  }
}
