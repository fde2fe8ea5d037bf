package dev.inlay.input.internal.cells;

import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.Lines;
import dev.inlay.input.internal.lines.PartScanner;
import dev.inlay.input.internal.lines.RecordScanner;
import dev.inlay.input.internal.lines.RecordTooLongException;
import dev.inlay.input.internal.lines.TextFile;
import dev.inlay.input.internal.lines.Tokenizer;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows of a part of a text file whose types are known. */
public final class TextRowReader implements RowReader {
  private final PartScanner records;
  private final Fields fields;
  private final RowDecoder decoder;
  private final @Nullable Predicate<Fields> isComment;

  public TextRowReader(PartScanner records, RowDecoder decoder) {
    this(records, decoder, null);
  }

  private TextRowReader(
      PartScanner records, RowDecoder decoder, @Nullable Predicate<Fields> isComment) {
    this.isComment = isComment;
    this.records = records;
    this.fields = records.fields();
    this.decoder = decoder;
  }

  /**
   * Reads delimited text of a known dialect, as a format with a header of its own needs to. The
   * file may be compressed; {@link TextFile#splitting} says how finely it can be read.
   *
   * @param linesToSkip the lines before the data, empty ones and comments included
   * @param isComment for comments that only their fields tell from rows
   */
  public static RowReader open(
      FilePart part,
      ReadOptions options,
      Tokenizer tokenizer,
      long linesToSkip,
      RowDecoder decoder,
      @Nullable Predicate<Fields> isComment)
      throws IOException {
    Lines lines = tokenizer.lines();
    TextFile file = new TextFile(part.file(), options.configuration(), lines);
    RecordScanner scanner = file.scan(tokenizer);
    try {
      TextFile.skipByteOrderMark(scanner);
      long left = linesToSkip;
      while (left > 0 && scanner.skipLine()) {
        left--;
      }
      return new TextRowReader(
          new PartScanner(file, part, scanner, decoder.width(), options.isSampling()),
          decoder,
          isComment);
    } catch (IOException | RuntimeException e) {
      scanner.close();
      if (e instanceof RecordTooLongException tooLong) {
        throw file.locate(tooLong, tokenizer);
      }
      throw e;
    }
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

  @Override
  public float progress() {
    return records.progress();
  }

  @Override
  public String location() throws IOException {
    return records.location(records.mark());
  }

  @Override
  public long recordOffset() {
    try {
      return records.recordOffset();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String recordText() {
    return records.recordText();
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
