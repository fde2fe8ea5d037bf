package dev.inlay.input.internal.lines;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Splitting;
import dev.inlay.internal.compression.Compression;
import dev.inlay.internal.fs.Store;
import java.io.IOException;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;

/** A stored file, and the way to its text through compression and charset. */
public record TextFile(InputFile file, Configuration conf, Lines lines) {
  static final byte[] UTF_8_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final byte[] UTF_16LE_MARK = {(byte) 0xFF, (byte) 0xFE};
  private static final byte[] UTF_16BE_MARK = {(byte) 0xFE, (byte) 0xFF};

  /** Whether any position can be reached without reading what precedes it. */
  public boolean isSeekable() {
    return !file.isCompressed() && !lines.encoding().isTranscoded();
  }

  /** How finely the file can be read with a tokenizer. */
  public Splitting splitting(Tokenizer tokenizer) {
    if (!tokenizer.canSplit() || !Store.canSeek(file.path())) {
      return Splitting.NONE;
    }
    if (Compression.ofFileName(file.name()) == Compression.BZIP2
        && file.member() == null
        && lines.footer == 0
        && tokenizer.recordLength() == 0) {
      return Splitting.BLOCKS;
    }
    return isSeekable() ? Splitting.ROWS : Splitting.NONE;
  }

  /** A scanner at the first byte. */
  public RecordScanner scan(Tokenizer tokenizer) throws IOException {
    Footer footer = lines.footer == 0 ? null : new Footer(tokenizer);
    if (!isSeekable() || (footer != null && !Store.canSeek(file.path()))) {
      return new RecordScanner(new DecodedInput(this, footer), tokenizer);
    }
    ByteInput stored = new StoredInput(file, conf);
    return new RecordScanner(
        footer == null ? stored : footer.hideIn(stored, file.length()), tokenizer);
  }

  /**
   * The same, but in UTF-16 if a file that was taken for UTF-8 starts with that byte order mark.
   */
  public RecordScanner scanInMarkedCharset(Function<Lines, Tokenizer> tokenizers)
      throws IOException {
    RecordScanner scanner = scan(tokenizers.apply(lines));
    try {
      if (!lines.encoding().charset().equals(UTF_8)
          || !(scanner.skip(UTF_16LE_MARK) || scanner.skip(UTF_16BE_MARK))) {
        return scanner;
      }
    } catch (IOException | RuntimeException e) {
      scanner.close();
      throw e;
    }
    scanner.close();
    Lines marked = lines.withCharset(UTF_16);
    return new TextFile(file, conf, marked).scan(tokenizers.apply(marked));
  }

  /** Moves a scanner at the first byte past a byte order mark, if there is one. */
  public static boolean skipByteOrderMark(RecordScanner scanner) throws IOException {
    return scanner.skip(UTF_8_MARK);
  }

  /** The line of a position, from 1. This reads the file up to there. */
  public long lineAt(long position, Tokenizer tokenizer) throws IOException {
    try (RecordScanner scanner = scan(tokenizer)) {
      skipByteOrderMark(scanner);
      return 1 + scanner.countLines(position);
    }
  }

  /** The same error with the file and the line. */
  public DataException locate(RecordTooLongException tooLong, Tokenizer tokenizer)
      throws IOException {
    return error(tooLong.position(), tokenizer, String.valueOf(tooLong.getMessage()));
  }

  /** An error at a position. */
  public DataException error(long position, Tokenizer tokenizer, String message)
      throws IOException {
    return new DataException(file + ", line " + lineAt(position, tokenizer) + ": " + message);
  }
}
