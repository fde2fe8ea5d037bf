package dev.inlay.input.internal.infer;

import dev.inlay.input.internal.lines.PartScanner;
import dev.inlay.input.internal.reader.BulkRows;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.internal.reader.ForwardingReader;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.input.spi.RowReader;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Tuple;
import java.io.IOException;

/** Reads rows until a value does not fit its inferred type, and then asks for a wider plan. */
public final class WideningReader extends ForwardingReader implements BulkRows {
  private final InputFile file;
  private final PartScanner records;
  private final Findings findings;
  private final SettledColumns settled;
  private final Runnable whenClosed;
  private boolean closed;

  public WideningReader(
      InputFile file,
      PartScanner records,
      RowReader source,
      Findings findings,
      SettledColumns settled,
      Runnable whenClosed) {
    super(source);
    this.file = file;
    this.records = records;
    this.findings = findings;
    this.settled = settled;
    this.whenClosed = whenClosed;
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    boolean found;
    try {
      found = source.next(row);
    } catch (BadRecordException e) {
      if (!findings.hasMisfit()) {
        throw e;
      }
      found = true;
    }
    return findings.hasMisfit() ? askForWiderPlan(row) : found;
  }

  @Override
  public int peek(ColumnVector[] columns, int at, int most) throws IOException {
    if (findings.hasMisfit() || !(source instanceof BulkRows bulk)) {
      return 0;
    }
    int rows = bulk.peek(columns, at, most);
    if (!findings.hasMisfit() || rows == 0) {
      return rows;
    }
    // No row of this attempt will be kept, so go straight to the one that ends it.
    ColumnVector.forget(columns, at, at + rows);
    bulk.skip(rows);
    return 0;
  }

  @Override
  public void drainDoubts(Doubts into, String name) {
    findings.doubts.moveTo(into, name);
  }

  @Override
  public void skip(int rows) {
    ((BulkRows) source).skip(rows);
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
    Findings.Witness first = findings.misfit();
    Column narrow = settled.columns().get(first.column()).column();
    Column wide = narrow.withType(Reading.of(findings.seen(first.column())).type());
    String cause = findings.cause(first.column());
    String values =
        cause.isEmpty() || cause.equals(first.excerpt())
            ? first.excerpt()
            : first.excerpt() + ", and further on " + cause;
    throw ReplanException.typesTooNarrow(
        file,
        findings.toString(),
        "%s, %s: Column \"%s\" was inferred from a sample as %s, but has %s. Set inlay.input.types to %s."
            .formatted(file, records.location(mark), narrow.name(), narrow.type(), values, wide));
  }

  private boolean skipRow(Tuple row) throws IOException {
    try {
      return source.next(row);
    } catch (BadRecordException e) {
      // The next attempt meets it again.
      return true;
    }
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      source.close();
      whenClosed.run();
    }
  }
}
