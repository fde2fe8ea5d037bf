package dev.inlay.internal.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

/** A FITS header, card by card. */
public final class FitsCards {
  public static final int BLOCK = 2880;

  private static final int CARD = 80;

  /** What fits between the quotes of one card, beside the ampersand that says there is more. */
  private static final int PIECE = 67;

  private final StringBuilder cards = new StringBuilder();

  /** The header of a file whose data are all in extensions. */
  public static byte[] emptyPrimary() {
    return new FitsCards()
        .plain("SIMPLE", "T")
        .plain("BITPIX", 8)
        .plain("NAXIS", 0)
        .plain("EXTEND", "T")
        .end();
  }

  public static FitsCards binaryTable(long rowBytes, long rows, long heapBytes, int fields) {
    return new FitsCards()
        .text("XTENSION", "BINTABLE")
        .plain("BITPIX", 8)
        .plain("NAXIS", 2)
        .plain("NAXIS1", rowBytes)
        .plain("NAXIS2", rows)
        .plain("PCOUNT", heapBytes)
        .plain("GCOUNT", 1)
        .plain("TFIELDS", fields);
  }

  /** A header has only printable ASCII. */
  public static String printable(String text) {
    return text.replaceAll("\\s", " ").replaceAll("[^ -~]", "?");
  }

  public static boolean fitsOneCard(String text) {
    return escaped(text).length() <= PIECE + 1;
  }

  private static String escaped(String text) {
    return printable(text).replace("'", "''");
  }

  /** A number, or T or F. */
  public FitsCards plain(String keyword, Object value) {
    return card("%-8s= %20s".formatted(keyword, value));
  }

  /** A string, which may go on over further cards. An empty one is left out. */
  public FitsCards text(String keyword, String value) {
    String rest = escaped(value);
    for (String start = "%-8s= ".formatted(keyword); !rest.isEmpty(); start = "CONTINUE  ") {
      int length = rest.length() <= PIECE + 1 ? rest.length() : PIECE;
      // A doubled quote stays on one card.
      length -= (int) (rest.substring(0, length).chars().filter(c -> c == '\'').count() % 2);
      card(
          start
              + "'%-8s'"
                  .formatted(rest.substring(0, length) + (length < rest.length() ? "&" : "")));
      rest = rest.substring(length);
    }
    return this;
  }

  /** Takes up to 72 characters. */
  public FitsCards comment(String text) {
    return card("COMMENT " + text);
  }

  private FitsCards card(String text) {
    cards.append(text).append(" ".repeat(CARD - text.length()));
    return this;
  }

  public byte[] end() {
    card("END");
    return (cards + " ".repeat(Math.floorMod(-cards.length(), BLOCK))).getBytes(US_ASCII);
  }
}
