package dev.inlay.input.fits.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.nio.charset.Charset;
import java.util.Locale;

/** The forms I, F, E and D of an ASCII table, which are Fortran's. */
final class AsciiNumber implements Element {
  /** Past this, every exponent gives zero or infinity. */
  private static final long GREATEST_EXPONENT = 1L << 40;

  private final boolean whole;
  private final int impliedDecimals;
  private final Scaling scaling;
  private final ByteSink rewritten = new ByteSink();

  AsciiNumber(boolean whole, int impliedDecimals, Scaling scaling) {
    this.whole = whole;
    this.impliedDecimals = impliedDecimals;
    this.scaling = scaling;
  }

  static int afterBlanks(byte[] bytes, int from, int end) {
    int at = from;
    while (at < end && bytes[at] == ' ') {
      at++;
    }
    return at;
  }

  static int beforeBlanks(byte[] bytes, int from, int end) {
    int at = end;
    while (at > from && (bytes[at - 1] == ' ' || bytes[at - 1] == 0)) {
      at--;
    }
    return at;
  }

  @Override
  public Type type() {
    return whole && scaling.isIdentity() ? Type.LONG : Type.DOUBLE;
  }

  @Override
  public long bytes(long count) {
    return count;
  }

  @Override
  public Element forReader(Charset charset) {
    return new AsciiNumber(whole, impliedDecimals, scaling);
  }

  @Override
  public void decode(byte[] bytes, int start, int index, int count, Values to, int position)
      throws WrongValueException {
    int from = afterBlanks(bytes, start, start + count);
    int end = beforeBlanks(bytes, from, start + count);
    try {
      if (!whole) {
        to.setDouble(position, from == end ? Double.NaN : scaling.apply(real(bytes, from, end)));
        return;
      }
      long value = from == end ? 0 : integer(bytes, from, end);
      if (scaling.isIdentity()) {
        to.setLong(position, value);
      } else {
        to.setDouble(position, scaling.apply((double) value));
      }
    } catch (NumberFormatException | ArithmeticException e) {
      throw new WrongValueException(
          "%s is not %s, and no TNULL card makes it null."
              .formatted(
                  WrongValueException.quoted(bytes, from, end - from),
                  whole ? "a 64-bit integer" : "a number"));
    }
  }

  private static int afterSign(byte[] bytes, int from, int end) {
    return from < end && (bytes[from] == '-' || bytes[from] == '+') ? from + 1 : from;
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }

  private static long integer(byte[] bytes, int from, int end) {
    int at = afterSign(bytes, from, end);
    // Counts downwards, because the least long has no positive twin.
    long negated = 0;
    do {
      if (at == end || !isDigit(bytes[at])) {
        throw new NumberFormatException();
      }
      negated = Math.subtractExact(Math.multiplyExact(negated, 10), bytes[at] - '0');
    } while (++at < end);
    return bytes[from] == '-' ? negated : Math.negateExact(negated);
  }

  /** The point may be implied, and the exponent may start with E, with D, or with its sign. */
  private double real(byte[] bytes, int from, int end) {
    int digitsStart = afterSign(bytes, from, end);
    int at = digitsStart;
    boolean hasPoint = false;
    while (at < end && (isDigit(bytes[at]) || bytes[at] == '.')) {
      hasPoint |= bytes[at++] == '.';
    }
    if (at == digitsStart) {
      return notFinite(new String(bytes, at, end - at, ISO_8859_1), bytes[from] == '-');
    }
    long exponent = 0;
    if (at < end) {
      int letter = bytes[at] | 0x20;
      exponent = integer(bytes, letter == 'e' || letter == 'd' ? at + 1 : at, end);
      exponent = Math.max(-GREATEST_EXPONENT, Math.min(GREATEST_EXPONENT, exponent));
    }
    rewritten.clear();
    rewritten.put(bytes, from, at - from);
    putExponent(hasPoint ? exponent : exponent - impliedDecimals);
    return JavaDoubleParser.parseDouble(rewritten.array(), 0, rewritten.size());
  }

  private void putExponent(long exponent) {
    if (exponent != 0) {
      rewritten.put('e');
      rewritten.put(exponent < 0 ? '-' : '+');
      putDigits(Math.abs(exponent));
    }
  }

  private void putDigits(long value) {
    if (value >= 10) {
      putDigits(value / 10);
    }
    rewritten.put('0' + (int) (value % 10));
  }

  /** The standard has no such values, but astropy and CFITSIO write them. */
  private static double notFinite(String word, boolean negative) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "infinity" -> negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
      default -> throw new NumberFormatException();
    };
  }
}
