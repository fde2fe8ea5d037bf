package dev.inlay.input.internal.cells;

import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.PartScanner;
import dev.inlay.input.internal.lines.RecordRowReader;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows of a part of a text file whose types are known. */
public final class TextRowReader extends RecordRowReader {
  private final Fields fields;
  private final RowDecoder decoder;
  private final @Nullable Predicate<Fields> isComment;

  /** Takes a test for comments that only their fields tell from rows, if there are such. */
  public TextRowReader(
      PartScanner records, RowDecoder decoder, @Nullable Predicate<Fields> isComment) {
    super(records);
    this.isComment = isComment;
    this.fields = records.fields();
    this.decoder = decoder;
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    while (records.next()) {
      if (!decoder.skips(fields) && (isComment == null || !isComment.test(fields))) {
        try {
          decoder.decode(fields, row);
          return true;
        } catch (BadRecordException e) {
          if (!records.isSampling()) {
            records.requireRightStart();
          }
          throw e;
        }
      }
    }
    return false;
  }
}
