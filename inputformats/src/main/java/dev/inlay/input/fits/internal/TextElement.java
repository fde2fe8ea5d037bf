package dev.inlay.input.fits.internal;

import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** The form A. The standard allows only ASCII; other bytes are read in the user's charset. */
record TextElement(Charset charset) implements Element {
  @Override
  public Type type() {
    return Type.STRING;
  }

  @Override
  public long bytes(long count) {
    return count;
  }

  @Override
  public Element forReader(Charset wanted) {
    return new TextElement(wanted);
  }

  @Override
  public void decode(byte[] bytes, int start, int index, int count, Values to, int position)
      throws WrongValueException {
    int from = start + index;
    int end = from;
    int anyBits = 0;
    while (end < from + count && bytes[end] != 0) {
      anyBits |= bytes[end++];
    }
    while (end > from && bytes[end - 1] == ' ') {
      end--;
    }
    if (anyBits >= 0) {
      to.borrowBytes(position, bytes, from, end - from);
    } else {
      to.setString(position, beyondAscii(bytes, from, end - from));
    }
  }

  private String beyondAscii(byte[] bytes, int from, int length) throws WrongValueException {
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes, from, length)).toString();
    } catch (CharacterCodingException e) {
      throw new WrongValueException(
          "%s is not %s. Name the encoding with InputBuilder.charset(), such as ISO-8859-1."
              .formatted(WrongValueException.quoted(bytes, from, length), charset.name()));
    }
  }
}
