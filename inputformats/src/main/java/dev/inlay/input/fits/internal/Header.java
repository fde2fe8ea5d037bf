package dev.inlay.input.fits.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.error.DataException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The cards of one header. Of two cards with the same keyword, the first counts. */
final class Header {
  static final int CARD_BYTES = 80;
  private static final int KEYWORD_BYTES = 8;

  private final int hdu;
  private final Charset charset;
  private final Map<String, StringBuilder> values = new HashMap<>();
  private final Set<String> quoted = new HashSet<>();
  private final List<String> comments = new ArrayList<>();
  private final Checksum sum = new Checksum();

  /** The latest value, if it ends with the ampersand that a CONTINUE card replaces. */
  private @Nullable StringBuilder unfinished;

  Header(int hdu, Charset charset) {
    this.hdu = hdu;
    this.charset = charset;
  }

  /** Takes in a card, and returns false if it is the END card. */
  boolean add(byte[] block, int at) {
    String keyword = new String(block, at, KEYWORD_BYTES, ISO_8859_1).trim();
    String rest = new String(block, at + KEYWORD_BYTES, CARD_BYTES - KEYWORD_BYTES, charset);
    StringBuilder value = null;
    if (keyword.equals("COMMENT")) {
      comments.add(rest.stripTrailing());
    } else if (keyword.equals("CONTINUE") && unfinished != null) {
      value = unfinished.deleteCharAt(unfinished.length() - 1).append(value(rest));
    } else if (rest.startsWith("=")) {
      value = new StringBuilder(value(rest.substring(1)));
      put(keyword, value, rest.substring(1));
    } else if (keyword.equals("HIERARCH") && rest.contains("=")) {
      String field = rest.substring(rest.indexOf('=') + 1);
      value = new StringBuilder(value(field));
      put(rest.substring(0, rest.indexOf('=')).strip().toUpperCase(Locale.ROOT), value, field);
    }
    boolean continues =
        value != null && !value.isEmpty() && value.charAt(value.length() - 1) == '&';
    unfinished = continues ? value : null;
    return !keyword.equals("END");
  }

  private void put(String keyword, StringBuilder value, String field) {
    if (values.putIfAbsent(keyword, value) == null && field.strip().startsWith("'")) {
      quoted.add(keyword);
    }
  }

  /** A card's value as a string, a boolean, an integer, a long or a double; null if it has none. */
  @Nullable Object typed(String keyword) {
    String text = text(keyword);
    if (quoted.contains(keyword) || text.isEmpty()) {
      return quoted.contains(keyword) ? text : null;
    }
    if (text.equals("T") || text.equals("F")) {
      return text.equals("T");
    }
    OptionalLong whole = text.matches("[+-]?\\d+") ? integer(keyword) : OptionalLong.empty();
    if (whole.isPresent()) {
      // An int widens to a double, should another file have a fraction.
      return whole.getAsLong() == (int) whole.getAsLong()
          ? (Object) (int) whole.getAsLong()
          : (Object) whole.getAsLong();
    }
    try {
      return text.matches("[+-]?\\d+") ? text : (Object) real(keyword, 0);
    } catch (DataException noNumber) {
      return text;
    }
  }

  private static String value(String field) {
    String text = field.strip();
    if (!text.startsWith("'")) {
      int comment = text.indexOf('/');
      return comment < 0 ? text : text.substring(0, comment).strip();
    }
    int end = text.indexOf('\'', 1);
    while (end >= 0 && text.startsWith("''", end)) {
      end = text.indexOf('\'', end + 2);
    }
    return text.substring(1, end < 0 ? text.length() : end).replace("''", "'").stripTrailing();
  }

  /** The position of this header's HDU, from 0. */
  int hdu() {
    return hdu;
  }

  /** The sum of the header's blocks. */
  Checksum sum() {
    return sum;
  }

  List<String> comments() {
    return comments;
  }

  boolean has(String keyword) {
    return values.containsKey(keyword);
  }

  /** A value without its quotes and trailing blanks; empty if there is none. */
  String text(String keyword) {
    StringBuilder value = values.get(keyword);
    return value == null ? "" : value.toString().stripTrailing();
  }

  boolean isTrue(String keyword) {
    return text(keyword).equals("T");
  }

  /** A required whole number from 0 to {@code most}. */
  long count(String keyword, long most) throws DataException {
    OptionalLong count = integer(keyword);
    if (count.isEmpty() || count.getAsLong() < 0 || count.getAsLong() > most) {
      throw wrong(keyword, "a whole number from 0 to " + most);
    }
    return count.getAsLong();
  }

  /** The value, if it is a whole number that fits 64 bits. */
  OptionalLong integer(String keyword) {
    String text = text(keyword).strip();
    try {
      return text.isEmpty()
          ? OptionalLong.empty()
          : OptionalLong.of(new BigDecimal(text).longValueExact());
    } catch (NumberFormatException | ArithmeticException e) {
      return OptionalLong.empty();
    }
  }

  double real(String keyword, double otherwise) throws DataException {
    String text = text(keyword).strip().toUpperCase(Locale.ROOT).replace('D', 'E');
    try {
      return text.isEmpty() ? otherwise : new BigDecimal(text).doubleValue();
    } catch (NumberFormatException e) {
      throw wrong(keyword, "a number");
    }
  }

  DataException wrong(String keyword, String expected) {
    String found = has(keyword) ? "\"" + text(keyword) + "\"" : "missing";
    return damaged(keyword + " is " + found + ", but has to be " + expected);
  }

  DataException damaged(String detail) {
    return new DataException(
        "No table can be read, because the header of HDU " + hdu + " is damaged: " + detail + ".");
  }
}
