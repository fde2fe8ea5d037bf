package dev.inlay.input.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;

/** The rows of one {@link FilePart}. Only {@link #next} and {@link #close} are required. */
public interface RowReader extends Closeable {
  /**
   * Sets every value of {@code row} from the next record, or returns false after the last. Values
   * may borrow the reader's buffer until the next call.
   *
   * @throws BadRecordException if the record is wrong but the ones after it can still be read, by
   *     calling this again. Any other exception stops the job under every data policy.
   */
  boolean next(Tuple row) throws IOException;

  /** How much of the part has been read, from 0 to 1. */
  default float progress() {
    return 0;
  }

  /**
   * Where the latest record is, good or bad, such as {@code line 12} or {@code row 7}; or empty.
   * This is asked only when a job is about to fail, so it may be slow.
   */
  default String location() throws IOException {
    return "";
  }

  /** A number for the latest record's row group, or -1 if the format has no such thing. */
  default long block() {
    return -1;
  }

  /** The offset of the latest record's first byte in the uncompressed file, or -1. */
  default long recordOffset() {
    return -1;
  }

  /** The latest record as it stands in the file; empty if the format is not text. */
  default String recordText() {
    return "";
  }

  /** The same as it is stored, less any compression, and with its line end. Ask for it last. */
  default byte[] recordBytes() throws IOException {
    String text = recordText();
    return (text.isEmpty() ? "" : text + "\n").getBytes(UTF_8);
  }

  /** What has to stand before {@link #recordBytes} to make a file of them, such as the header. */
  default byte[] headBytes() throws IOException {
    return new byte[0];
  }
}
