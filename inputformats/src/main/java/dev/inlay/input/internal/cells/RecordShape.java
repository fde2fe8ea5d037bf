package dev.inlay.input.internal.cells;

import dev.inlay.input.internal.lines.Encoding;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.spi.BadRecordException;
import java.util.List;
import java.util.Optional;

/**
 * The fields that a good record has.
 *
 * @param names one for each field, for messages
 * @param width the number of fields
 * @param paddedWidth the most fields, where lines end in separators; the further ones are empty
 */
public record RecordShape(
    List<String> names, int width, int paddedWidth, Encoding encoding, boolean padsShortRows) {

  public RecordShape(List<String> names, int width, int paddedWidth, Encoding encoding) {
    this(names, width, paddedWidth, encoding, false);
  }

  /** Refuses a record of another shape. */
  void check(Fields fields) throws BadRecordException {
    int field = fields.faultField();
    switch (fields.fault()) {
      case UNCLOSED_QUOTE ->
          throw bad(
              field,
              "The quote that opens "
                  + name(field)
                  + " is not closed"
                  + shown(fields, field)
                  + quoteAdvice(
                      fields,
                      field,
                      ". Double a quote inside quotes, or use TextInputBuilder.escape() or TextInputBuilder.quote(NO_QUOTE_CHARACTER)."));
      case TEXT_AFTER_QUOTE ->
          throw bad(
              field,
              "Text follows the closing quote of "
                  + name(field)
                  + shown(fields, field)
                  + quoteAdvice(
                      fields,
                      field,
                      ". Double a quote inside quotes, or use TextInputBuilder.escape(), TextInputBuilder.quote(NO_QUOTE_CHARACTER) or TextInputBuilder.parser(ROBUST)."));
      case CUT_SHORT ->
          throw bad(
              field,
              "The record ends early. Check TextInputBuilder.layout() and TextInputBuilder.recordLength().");
      case TOO_LONG ->
          throw bad(field, "Text follows the last field of TextInputBuilder.layout().");
      case NONE -> checkCount(fields);
    }
  }

  private void checkCount(Fields fields) throws BadRecordException {
    int count = fields.count();
    if (count < width && padsShortRows) {
      fields.padTo(width);
    } else if (count < width) {
      throw bad(
          count,
          counts(count)
              + ", so "
              + name(count)
              + " is missing. "
              + dumpAdvice(fields)
                  .orElse(
                      "TextInputBuilder.padShortRows() fills such rows with nulls, and TextInputBuilder.skipFooter() drops a file's last lines. Or check TextInputBuilder.separator() and TextInputBuilder.comment()."));
    }
    for (int field = width; field < count; field++) {
      if (field >= paddedWidth || fields.end(field) > fields.start(field)) {
        throw bad(
            field,
            counts(count)
                + ", with one too many"
                + shown(fields, field)
                + dumpAdvice(fields)
                    .map(advice -> ". " + advice)
                    .orElse(
                        fields.hasQuoteAfterBlanks()
                            ? ". A quote after a blank opens a field only with TextInputBuilder.trim()."
                            : ". Quote values that hold the separator, or check TextInputBuilder.separator(), TextInputBuilder.skip() and TextInputBuilder.trim()."));
      }
    }
  }

  private String quoteAdvice(Fields fields, int field, String usual) {
    return text(fields, field).contains("\\\"")
        ? ". If a backslash escapes a quote, as in Spark's files, give TextInputBuilder.dialect(SPARK). If it also escapes outside quotes, give TextInputBuilder.escape()."
        : usual;
  }

  private Optional<String> dumpAdvice(Fields fields) {
    for (int field = 0; field < Math.min(fields.count(), Fields.MOST); field++) {
      String text = fields.isQuoted(field) || fields.isEscaped(field) ? "" : text(fields, field);
      if (text.endsWith("\\")) {
        return Optional.of(
            "If a backslash escapes a separator or line break, as in MySQL's files, give TextInputBuilder.dialect(MYSQL) or TextInputBuilder.escape().");
      } else if (text.equals("\\.") && fields.count() == 1) {
        return Optional.of(
            "It ends a dump of PostgreSQL's. Give TextInputBuilder.dialect(POSTGRES).");
      } else if (text.indexOf(1) >= 0) {
        return Optional.of(
            "It has Control-A, as Hive's files do. Give TextInputBuilder.dialect(HIVE).");
      }
    }
    return Optional.empty();
  }

  private String text(Fields fields, int field) {
    return field >= Math.min(fields.count(), Fields.MOST)
        ? ""
        : encoding.decode(fields.bytes(), fields.start(field), fields.end(field));
  }

  private String counts(int count) {
    return "The record has " + count + (count == 1 ? " field" : " fields") + " instead of " + width;
  }

  private String name(int field) {
    return field < names.size() ? "column \"" + names.get(field) + "\"" : "field " + (field + 1);
  }

  private String shown(Fields fields, int field) {
    if (field >= Math.min(fields.count(), Fields.MOST)) {
      return "";
    }
    return ": " + Excerpt.of(text(fields, field));
  }

  private static BadRecordException bad(int field, String message) {
    return new BadRecordException(field + 1, message);
  }
}
