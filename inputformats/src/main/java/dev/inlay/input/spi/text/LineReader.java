package dev.inlay.input.spi.text;

import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.lines.FieldText;
import dev.inlay.input.internal.lines.LineTokenizer;
import dev.inlay.input.internal.lines.Lines;
import dev.inlay.input.internal.lines.PartScanner;
import dev.inlay.input.internal.lines.RecordRowReader;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;

/**
 * The lines that start in one part of a file. However the file is cut, each line belongs to exactly
 * one part.
 *
 * <pre>{@code
 * try (LineReader lines = LineReader.open(file.whole(), options)) {
 *   String header = lines.next() ? lines.text() : "";
 * }
 * }</pre>
 *
 * <p>It decompresses, drops a byte order mark, and turns the file's charset into UTF-8. A line ends
 * with LF, CRLF or CR. Empty lines and comments are passed over, and a line past the record size
 * limit stops the job.
 */
public final class LineReader implements Closeable {
  /** Makes a row of a line. */
  @FunctionalInterface
  public interface Decoder {
    /**
     * Sets every value of {@code row}, which may borrow the line's bytes.
     *
     * @return false if the line holds no row
     * @throws BadRecordException if the line is wrong
     */
    boolean decode(LineReader line, Tuple row) throws IOException;
  }

  final PartScanner records;
  private final FieldText text;

  private LineReader(PartScanner records) {
    this.records = records;
    this.text = new FieldText(records.tokenizer());
  }

  /** Opens a part of a file that has no header. */
  public static LineReader open(FilePart part, ReadOptions options) throws IOException {
    return open(part, options, 0);
  }

  /**
   * Opens a part.
   *
   * @param headerLines the file's first lines, which belong to no part; empty ones and comments
   *     count
   */
  public static LineReader open(FilePart part, ReadOptions options, long headerLines)
      throws IOException {
    return new LineReader(
        PartScanner.open(part, options, lines(options), LineTokenizer::new, headerLines, 1));
  }

  static Lines lines(ReadOptions options) {
    return new Lines(
        options.get(SharedOptions.CHARSET),
        "",
        options.get(CellOptions.COMMENT),
        options.get(SharedOptions.MAX_RECORD_SIZE));
  }

  /**
   * Moves to the next line, or returns false after the last.
   *
   * @throws BadRecordException if the line is not text in the file's charset; the next can be read
   */
  public boolean next() throws IOException {
    do {
      if (!records.next()) {
        return false;
      }
    } while (records.fields().count() == 0);
    text.startRecord();
    if (!text.load(records.fields(), 0)) {
      throw new BadRecordException(
          1,
          "The line has bytes that are not %s, in %s. Name the file's encoding with %s, such as windows-1252."
              .formatted(
                  records.tokenizer().lines().encoding().charset(),
                  Excerpt.of(text()),
                  SharedOptions.CHARSET));
    }
    return true;
  }

  /** Holds the line as valid UTF-8, from {@link #start} to {@link #end}, until the next is read. */
  public byte[] bytes() {
    return text.bytes();
  }

  /** Where the line starts in {@link #bytes}. */
  public int start() {
    return text.from();
  }

  /** Where the line ends in {@link #bytes}, before its line end. */
  public int end() {
    return text.to();
  }

  /** The line as a new string. */
  public String text() {
    return text.toString();
  }

  /**
   * The remaining lines as rows, with their line numbers for errors, and their offsets and text for
   * reject files. Closing the result closes this.
   */
  public RowReader rows(Decoder decoder) {
    return new RecordRowReader(records) {
      @Override
      public boolean next(Tuple row) throws IOException {
        while (LineReader.this.next()) {
          if (decoder.decode(LineReader.this, row)) {
            return true;
          }
        }
        return false;
      }
    };
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
