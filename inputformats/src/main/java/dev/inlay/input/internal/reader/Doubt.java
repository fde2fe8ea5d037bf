package dev.inlay.input.internal.reader;

/**
 * Something in a file that was read, but perhaps not as its author meant. Each is a Hadoop counter
 * too.
 */
public enum Doubt {
  STRAY_QUOTES(
      "A quoted field has lines that look like records, so stray quotes may have joined rows. If quotes are plain text, give TextInputBuilder.quote(NO_QUOTE_CHARACTER)."),
  HEADERS_SKIPPED(
      "The header comes again, as in files that were joined, and is skipped. If it is data, give TextInputBuilder.header(false) and TextInputBuilder.skip(1)."),
  HEADERS_KEPT(
      "A row of the only column equals the header, and is kept. If files were joined, drop it with InputBuilder.where()."),
  DEBRIS("A byte order mark or padding between or after the records is skipped."),
  BLANK_LINES(
      "Blank lines are skipped, though there is only one column. TextInputBuilder.keepBlankLines() reads them as rows."),
  MORE_TABLES(
      "Of several tables in a file only the first is read. Choose one with TupleFitsInputFormat.Builder.hdu(), or read them all with TupleFitsInputFormat.Builder.allHdus()."),
  OVERFLOW("The service that made a VOTable says that it left rows out."),
  LOST_DIGITS(
      "A number has more digits than a double holds, and is rounded. To keep them, declare its column as a decimal with InputBuilder.type().");

  public final String explanation;

  Doubt(String explanation) {
    this.explanation = explanation;
  }

  /** Takes how often it was met, and the place of an example. */
  public String warning(long count, String place) {
    return "%s This happens %s%s"
        .formatted(
            explanation,
            count == 1 ? "once" : count + " times",
            place.isEmpty() ? "." : (count == 1 ? ", in " : ", as in ") + place + ".");
  }
}
