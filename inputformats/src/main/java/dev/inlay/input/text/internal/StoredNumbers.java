package dev.inlay.input.text.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.text.StoredAs;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.nio.charset.Charset;

/** Reads a field's stored bytes as a {@link StoredAs} number. A field of blanks or NULs is null. */
final class StoredNumbers implements ValueParser {
  private static final int EBCDIC_ZERO = 0xF0;

  /** What the EBCDIC digits with a sign become in ASCII, and then Micro Focus's negative ones. */
  private static final String OVERPUNCHED = "{ABCDEFGHI}JKLMNOPQRpqrstuvwxy";

  private final StoredAs form;
  private final Charset charset;
  private final boolean ebcdic;
  private final byte blank;
  private final byte[] exponent;
  private final ValueParser number;
  private final ByteSink text = new ByteSink();

  StoredNumbers(StoredAs form, Type type, Charset charset) {
    this.form = form;
    this.charset = charset;
    ebcdic = ("0".getBytes(charset)[0] & 0xFF) == EBCDIC_ZERO;
    blank = " ".getBytes(charset)[0];
    exponent = ("e-" + type.scale()).getBytes(UTF_8);
    number = ValueParsers.of(type, Spelling.STANDARD);
  }

  @Override
  public boolean parse(byte[] bytes, int from, int to, Values into, int position) {
    if (isAll(bytes, from, to, blank) || isAll(bytes, from, to, (byte) 0)) {
      into.setNull(position);
      return true;
    }
    text.clear();
    text.put('+');
    if (!(form == StoredAs.PACKED ? unpack(bytes, from, to) : readDigits(bytes, from, to))
        || text.size() == 1) {
      return false;
    }
    text.put(exponent, 0, exponent.length);
    return number.parse(text.array(), 0, text.size(), into, position);
  }

  private static boolean isAll(byte[] bytes, int from, int to, byte filler) {
    int at = from;
    while (at < to && bytes[at] == filler) {
      at++;
    }
    return at == to;
  }

  private boolean unpack(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (!addDigit((bytes[at] >> 4) & 0xF)
          || !(at == to - 1 ? setSign(bytes[at] & 0xF) : addDigit(bytes[at] & 0xF))) {
        return false;
      }
    }
    return true;
  }

  private boolean readDigits(byte[] bytes, int from, int to) {
    String field = new String(bytes, from, to - from, charset).strip();
    boolean signed = false;
    for (int at = 0; at < field.length(); at++) {
      char next = field.charAt(at);
      if (!addDigit(next - '0')) {
        if (signed || (at > 0 && at < field.length() - 1) || !readSign(next)) {
          return false;
        }
        signed = true;
      }
    }
    return true;
  }

  private boolean readSign(char character) {
    if (character == '+' || character == '-') {
      text.array()[0] = (byte) character;
      return true;
    }
    if (form != StoredAs.ZONED) {
      return false;
    }
    if (ebcdic) {
      // The code pages differ in the characters that these bytes stand for.
      byte stored = String.valueOf(character).getBytes(charset)[0];
      return setSign((stored >> 4) & 0xF) && addDigit(stored & 0xF);
    }
    int found = OVERPUNCHED.indexOf(character);
    return found >= 0 && setSign(found < 10 ? 0xC : 0xD) && addDigit(found % 10);
  }

  private boolean addDigit(int digit) {
    if (digit < 0 || digit > 9) {
      return false;
    }
    text.put('0' + digit);
    return true;
  }

  private boolean setSign(int nibble) {
    text.array()[0] = (byte) (nibble == 0xD || nibble == 0xB ? '-' : '+');
    return nibble > 9;
  }
}
