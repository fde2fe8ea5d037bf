package dev.inlay.input.internal.cells;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.PartScanner;
import dev.inlay.input.internal.lines.RecordRowReader;
import dev.inlay.input.internal.lines.RecordRun;
import dev.inlay.input.internal.reader.BulkRows;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows of a part of a text file whose types are known. */
public final class TextRowReader extends RecordRowReader implements BulkRows, Doubts.Source {
  private final Fields fields;
  private final RowDecoder decoder;
  private final @Nullable Predicate<Fields> isComment;

  private final BooleanSupplier rowIsWrong;
  private final RecordWatch watch;

  /**
   * Reads a part's records with a decoder.
   *
   * @param isComment finds comments that only their fields tell from rows, if there are such
   * @param rowIsWrong whether a parser has taken a value of the latest row that it could not hold
   */
  public TextRowReader(
      PartScanner records,
      RowDecoder decoder,
      @Nullable Predicate<Fields> isComment,
      BooleanSupplier rowIsWrong,
      RecordWatch watch) {
    super(records);
    this.watch = watch;
    this.isComment = isComment;
    this.fields = records.fields();
    this.decoder = decoder;
    this.rowIsWrong = rowIsWrong;
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    while (records.next()) {
      if (watch.isRow(decoder.skips(fields)) && (isComment == null || !isComment.test(fields))) {
        try {
          decoder.decode(fields, row);
          return true;
        } catch (BadRecordException e) {
          if (!records.isSampling()) {
            records.requireRightStart();
          }
          throw watch.causeOf(e);
        }
      }
    }
    watch.finish();
    return false;
  }

  @Override
  public void drainDoubts(Doubts into, String file) {
    watch.doubts.moveTo(into, file);
  }

  @Override
  public int peek(ColumnVector[] columns, int at, int most) throws DataException {
    // Where records have one field, a blank line looks like one.
    if (isComment != null || decoder.width() < 2) {
      return 0;
    }
    RecordRun cells = decoder.run(watch.header());
    int count = records.peek(cells, most);
    return count == 0 ? 0 : decoder.decode(cells, count, columns, at, rowIsWrong);
  }

  @Override
  public void skip(int rows) {
    records.skip(decoder.run(watch.header()), rows);
  }
}
