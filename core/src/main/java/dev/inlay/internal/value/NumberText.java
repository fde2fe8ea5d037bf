package dev.inlay.internal.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a number as people write it: a sign, digits, a fraction and an exponent, or a word
 * for NaN or infinity. Java's own suffixes and hex floats are not numbers here. Reused.
 */
public final class NumberText {
  private static final String[] NOT_A_NUMBER = {"NaN", "nan", "NAN"};
  private static final String[] INFINITY = {
    "Infinity", "infinity", "INFINITY", "Inf", "inf", "INF", "InF"
  };

  /** Longer than any double or decimal written out in full. */
  private static final int LONGEST = 1100;

  private final Spelling.DecimalMark decimalMark;
  private final @Nullable DigitGroups groups;
  private final ByteSink withPoint = new ByteSink();
  private byte[] bytes = {};
  private int from;
  private int digitsFrom;
  private int wholeEnd;
  private int fractionEnd;
  private int to;
  private double word;

  public NumberText(Spelling spelling) {
    decimalMark = spelling.decimalMark();
    groups = spelling.thousands().isEmpty() ? null : new DigitGroups(spelling.thousands());
  }

  /** Takes text apart, or returns false if it is not a number. */
  public boolean scan(byte[] text, int start, int end) {
    if (start == end || end - start > LONGEST) {
      return false;
    }
    ByteSink plain = groups == null ? null : groups.remove(text, start, end);
    return plain == null ? scanPlain(text, start, end) : scanPlain(plain.array(), 0, plain.size());
  }

  private boolean scanPlain(byte[] text, int start, int end) {
    bytes = text;
    from = start;
    to = end;
    word = 0;
    digitsFrom = text[start] == '-' || text[start] == '+' ? start + 1 : start;
    wholeEnd = Ascii.skipDigits(text, digitsFrom, end);
    boolean marked = wholeEnd < end && decimalMark.accepts(text[wholeEnd]);
    fractionEnd = marked ? Ascii.skipDigits(text, wholeEnd + 1, end) : wholeEnd;
    if (wholeDigits() + fractionDigits() == 0) {
      if (Ascii.isAnyOf(text, digitsFrom, end, INFINITY)) {
        word = isNegative() ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
      } else if (Ascii.isAnyOf(text, digitsFrom, end, NOT_A_NUMBER)) {
        word = Double.NaN;
      }
      return isWord();
    }
    if (!hasExponent()) {
      return true;
    }
    int exponent = fractionEnd + 1;
    exponent += exponent < end && (text[exponent] == '-' || text[exponent] == '+') ? 1 : 0;
    return (text[fractionEnd] == 'e' || text[fractionEnd] == 'E')
        && exponent < end
        && Ascii.skipDigits(text, exponent, end) == end;
  }

  public boolean isWord() {
    return !Double.isFinite(word);
  }

  /** Whether it is written with digits alone. */
  public boolean isWhole() {
    return wholeEnd == to;
  }

  public boolean isNegative() {
    return bytes[from] == '-';
  }

  public boolean hasPlus() {
    return bytes[from] == '+';
  }

  public boolean hasComma() {
    return fractionEnd > wholeEnd && bytes[wholeEnd] == ',';
  }

  public boolean hasExponent() {
    return fractionEnd < to;
  }

  public boolean startsWithZero() {
    return wholeDigits() > 0 && bytes[digitsFrom] == '0';
  }

  public int wholeDigits() {
    return wholeEnd - digitsFrom;
  }

  public int fractionDigits() {
    return Math.max(0, fractionEnd - wholeEnd - 1);
  }

  /** The nearest double. It {@link #isLost} if the number is too large or too small for one. */
  public double toDouble() {
    if (isWord()) {
      return word;
    }
    return hasComma()
        ? JavaDoubleParser.parseDouble(withPoint(), 0, to - from)
        : JavaDoubleParser.parseDouble(bytes, from, to - from);
  }

  float toFloat() {
    return isWord() ? (float) word : JavaFloatParser.parseFloat(withPoint(), 0, to - from);
  }

  /** Whether rounding made an infinity or a zero of a number that is neither. */
  public boolean isLost(double rounded) {
    if (rounded != 0) {
      return Double.isInfinite(rounded) && !isWord();
    }
    for (int at = digitsFrom; at < fractionEnd; at++) {
      if (bytes[at] > '0') {
        return true;
      }
    }
    return false;
  }

  /** Whether the nearest double, printed to as many places, is another number. */
  public boolean losesDigits() {
    if (isWord() || wholeDigits() + fractionDigits() <= QuickValues.EXACT_DIGITS) {
      return false;
    }
    double nearest = toDouble();
    if (nearest == 0 || isLost(nearest)) {
      return false;
    }
    BigDecimal written = toDecimal().stripTrailingZeros();
    return new BigDecimal(ValueText.ofDouble(nearest)).compareTo(written) != 0
        && new BigDecimal(nearest)
                .setScale(written.scale(), RoundingMode.HALF_EVEN)
                .compareTo(written)
            != 0
        // Java 17 may print a digit too many, and not the nearest one.
        && BigDecimal.valueOf(nearest).compareTo(written) != 0;
  }

  /** The number times ten to the scale, if that plainly fits; else {@link QuickValues#OTHER}. */
  public long unscaled(int scale) {
    if (isWord() || hasExponent() || fractionDigits() > scale || wholeDigits() + scale > 19) {
      return QuickValues.OTHER;
    }
    long value = 0;
    for (int at = digitsFrom; at < fractionEnd; at++) {
      value = at == wholeEnd ? value : value * 10 + (bytes[at] - '0');
    }
    for (int missing = scale - fractionDigits(); missing > 0; missing--) {
      value *= 10;
    }
    return value < 0 ? QuickValues.OTHER : isNegative() ? -value : value;
  }

  /** The number times ten to the scale, if that is whole and no longer than any decimal. */
  public @Nullable BigInteger exactlyUnscaled(int scale) {
    try {
      BigDecimal value = toDecimal().stripTrailingZeros();
      boolean fits =
          value.scale() <= scale
              && (long) value.precision() - value.scale() <= Type.MAX_DECIMAL_DIGITS;
      return fits ? value.setScale(scale, RoundingMode.UNNECESSARY).unscaledValue() : null;
    } catch (NumberFormatException | ArithmeticException e) {
      return null;
    }
  }

  /** Throws {@link NumberFormatException} for a word, or an exponent that is no int. */
  BigDecimal toDecimal() {
    return new BigDecimal(new String(withPoint(), 0, to - from, US_ASCII));
  }

  private byte[] withPoint() {
    withPoint.clear();
    withPoint.put(bytes, from, to - from);
    if (hasComma()) {
      withPoint.array()[wholeEnd - from] = '.';
    }
    return withPoint.array();
  }
}
