package dev.inlay.input.internal.lines;

/**
 * How records are cut into fields.
 *
 * @param separator what stands between fields
 * @param quotes each character that may quote a field; perhaps none
 * @param escape the escape character, or empty
 * @param mergeSeparators whether a run of separators counts as one
 * @param trimLeading whether blanks before a field are dropped
 * @param trimTrailing whether blanks after a field are dropped
 */
public record Dialect(
    String separator,
    String quotes,
    String escape,
    boolean mergeSeparators,
    boolean trimLeading,
    boolean trimTrailing,
    Escaping escaping) {
  /** RFC 4180. */
  public static final Dialect CSV = new Dialect(",", "\"", "", false, false, false);

  public Dialect(
      String separator,
      String quotes,
      String escape,
      boolean mergeSeparators,
      boolean trimLeading,
      boolean trimTrailing) {
    this(separator, quotes, escape, mergeSeparators, trimLeading, trimTrailing, Escaping.SPECIALS);
  }

  public Dialect withSeparator(String other) {
    return new Dialect(other, quotes, escape, mergeSeparators, trimLeading, trimTrailing, escaping);
  }

  /** The same, with the blanks around fields dropped. */
  public Dialect trimmed() {
    return new Dialect(separator, quotes, escape, mergeSeparators, true, true, escaping);
  }

  /** The fastest byte tokenizer that serves this dialect. */
  public Tokenizer tokenizer(Lines lines) {
    DelimitedTokenizer general = new DelimitedTokenizer(this, lines);
    byte[] separatorBytes = lines.encode(separator);
    boolean common =
        separatorBytes.length == 1
            && quotes.length() <= 1
            && escape.isEmpty()
            && !mergeSeparators
            && !trimLeading
            && !trimTrailing
            && lines.endAtLineBreaks();
    return common ? new WordTokenizer(separatorBytes[0], general) : general;
  }
}
