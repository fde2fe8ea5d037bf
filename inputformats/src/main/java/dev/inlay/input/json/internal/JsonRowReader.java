package dev.inlay.input.json.internal;

import static java.util.Objects.requireNonNull;

import dev.inlay.input.internal.lines.PartScanner;
import dev.inlay.input.internal.lines.RecordRowReader;
import dev.inlay.input.internal.lines.RecordScanner;
import dev.inlay.input.internal.reader.BulkRows;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.internal.reader.ForwardingReader;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.tuple.Tuple;
import java.io.IOException;

/** The rows of a part: one by one from the parser, and in bulk where the lines are plain. */
final class JsonRowReader extends ForwardingReader implements BulkRows {
  private final PartScanner records;
  private final LineDecoder decoder;

  JsonRowReader(RecordRowReader lines, LineDecoder decoder) {
    super(lines);
    records = lines.records();
    this.decoder = decoder;
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    return source.next(row);
  }

  @Override
  public int peek(ColumnVector[] columns, int at, int most) throws IOException {
    PlainLines plain = decoder.plain();
    RecordScanner.Ahead text = plain == null ? null : records.ahead();
    return plain == null || text == null ? 0 : plain.read(text, columns, at, most);
  }

  @Override
  public void skip(int rows) {
    records.skipTo(requireNonNull(decoder.plain()).end(rows - 1));
  }

  @Override
  public void drainDoubts(Doubts into, String file) {
    decoder.doubts.moveTo(into, file);
  }
}
