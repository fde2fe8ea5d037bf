package dev.inlay.input.text.internal;

import dev.inlay.input.internal.ReplanException;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.text.internal.infer.Findings;
import dev.inlay.input.text.internal.infer.Reading;
import dev.inlay.input.text.internal.record.PartScanner;
import dev.inlay.input.text.internal.row.RowDecoder;
import dev.inlay.input.text.internal.row.TextRowReader;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Tuple;
import java.io.IOException;

/** Reads rows until a value does not fit its inferred type, and then asks for a wider plan. */
final class WideningReader implements RowReader {
  private final InputFile file;
  private final PartScanner records;
  private final TextRowReader rows;
  private final Findings findings;
  private final Settlement settled;
  private final Runnable whenClosed;
  private boolean closed;

  WideningReader(
      InputFile file,
      PartScanner records,
      RowDecoder decoder,
      Findings findings,
      Settlement settled,
      Runnable whenClosed) {
    this.file = file;
    this.records = records;
    this.rows = new TextRowReader(records, decoder);
    this.findings = findings;
    this.settled = settled;
    this.whenClosed = whenClosed;
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    boolean found;
    try {
      found = rows.next(row);
    } catch (BadRecordException e) {
      if (!findings.hasMisfit()) {
        throw e;
      }
      found = true;
    }
    return findings.hasMisfit() ? askForWiderPlan(row) : found;
  }

  private boolean askForWiderPlan(Tuple row) throws IOException {
    if (records.isSampling() && !records.startedRight()) {
      return false;
    }
    records.requireRightStart();
    long mark = records.mark();
    // One more attempt should do, so gather all that the rest of the part has to tell.
    boolean more = true;
    while (more) {
      more = skipRow(row);
    }
    Column narrow = settled.sources().get(findings.misfitColumn()).column();
    Column wide = narrow.withType(Reading.of(findings.seen(findings.misfitColumn())).type());
    throw ReplanException.typesTooNarrow(
        findings.toString(),
        "%s, %s: Column \"%s\" was inferred from a sample as %s, but has %s. Set inlay.input.types to %s."
            .formatted(
                file,
                records.location(mark),
                narrow.name(),
                narrow.type(),
                findings.misfitValue(),
                wide));
  }

  private boolean skipRow(Tuple row) throws IOException {
    try {
      return rows.next(row);
    } catch (BadRecordException e) {
      // The next attempt meets it again.
      return true;
    }
  }

  @Override
  public float progress() {
    return rows.progress();
  }

  @Override
  public String location() throws IOException {
    return rows.location();
  }

  @Override
  public long recordOffset() {
    return rows.recordOffset();
  }

  @Override
  public String recordText() {
    return rows.recordText();
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      rows.close();
      whenClosed.run();
    }
  }
}
