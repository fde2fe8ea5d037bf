package dev.inlay.input.internal.cells;

import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.PartScanner;
import dev.inlay.input.internal.lines.StrayQuotes;
import dev.inlay.input.internal.reader.Doubt;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.spi.BadRecordException;

/** Looks at the records of a part for those that are no data, or whose reading is in doubt. */
public final class RecordWatch {
  private final PartScanner records;
  private final byte[] header;
  private final int width;
  private final boolean keepsBlankLines;
  final Doubts doubts;
  private long blankLines;

  /** Takes the file's header as the tokenizer meets it, or no bytes. */
  public RecordWatch(
      PartScanner records, byte[] header, int width, boolean keepsBlankLines, Doubts doubts) {
    this.records = records;
    this.header = header;
    this.width = width;
    this.keepsBlankLines = keepsBlankLines;
    this.doubts = doubts;
  }

  byte[] header() {
    return header;
  }

  /** Whether the latest record is to be a row, given whether it is blank or a comment. */
  boolean isRow(boolean isBlank) {
    Fields fields = records.fields();
    boolean hadDebris = records.hadDebris();
    if (hadDebris) {
      doubts.note(Doubt.DEBRIS, 1, () -> "");
    }
    if (isBlank) {
      boolean mayBeValue = width == 1 && fields.count() == 1 && !hadDebris;
      blankLines += mayBeValue && !keepsBlankLines ? 1 : 0;
      return mayBeValue && keepsBlankLines;
    }
    if (blankLines > 0) {
      countBlankLines();
    }
    if (header.length > 0 && records.recordIs(header)) {
      boolean isHeader = width > 1 || hadDebris;
      doubts.note(isHeader ? Doubt.HEADERS_SKIPPED : Doubt.HEADERS_KEPT, 1, () -> "");
      return !isHeader;
    }
    if (hasSwallowedRecords()) {
      doubts.note(Doubt.STRAY_QUOTES, 1, () -> Excerpt.of(records.recordText()));
    }
    return true;
  }

  private boolean hasSwallowedRecords() {
    Fields fields = records.fields();
    return fields.fault() == Fields.Fault.NONE
        && (StrayQuotes.haveSwallowedRecords(fields, records.tokenizer(), width)
            || (fields.count() > width
                && StrayQuotes.haveSwallowedRecords(fields, records.tokenizer(), fields.count())));
  }

  /** The fault of the latest record, or the likelier cause of its wrong number of fields. */
  BadRecordException causeOf(BadRecordException fault) {
    return records.fields().count() != width && hasSwallowedRecords()
        ? new BadRecordException(fault.field(), Doubt.STRAY_QUOTES.explanation)
        : fault;
  }

  /** Blank lines at the very end of a file are an editor's. */
  void finish() {
    if (!records.endsFile()) {
      countBlankLines();
    }
  }

  private void countBlankLines() {
    doubts.note(Doubt.BLANK_LINES, blankLines, () -> "");
    blankLines = 0;
  }
}
