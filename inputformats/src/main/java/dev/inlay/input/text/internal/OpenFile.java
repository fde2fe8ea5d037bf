package dev.inlay.input.text.internal;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.internal.cells.RecordShape;
import dev.inlay.input.internal.lines.Lines;
import dev.inlay.input.internal.lines.PartScanner;
import dev.inlay.input.internal.lines.RecordScanner;
import dev.inlay.input.internal.lines.RecordTooLongException;
import dev.inlay.input.internal.lines.TextFile;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.text.internal.head.Head;
import dev.inlay.input.text.internal.head.HeadFinder;
import java.io.Closeable;
import java.io.IOException;

/** A file whose head has been read, with a scanner that stands after it. */
record OpenFile(TextFile text, RecordScanner scanner, Head head) implements Closeable {
  private static final byte[] UTF_16LE_MARK = {(byte) 0xFF, (byte) 0xFE};
  private static final byte[] UTF_16BE_MARK = {(byte) 0xFE, (byte) 0xFF};

  static OpenFile open(InputFile file, TextOptions options, HeadFinder finder) throws IOException {
    return open(new TextFile(file, options.raw.configuration(), options.lines), options, finder);
  }

  private static OpenFile open(TextFile text, TextOptions options, HeadFinder finder)
      throws IOException {
    Lines lines = text.lines();
    RecordScanner scanner = text.scan(options.firstTokenizer(lines));
    try {
      if (lines.encoding().charset().equals(UTF_8)
          && (scanner.skip(UTF_16LE_MARK) || scanner.skip(UTF_16BE_MARK))) {
        scanner.close();
        return open(
            new TextFile(text.file(), text.conf(), lines.withCharset(UTF_16)), options, finder);
      }
      return new OpenFile(
          text,
          scanner,
          finder.find(
              text, scanner, (separator, spaced) -> options.tokenizer(separator, spaced, lines)));
    } catch (IOException | RuntimeException e) {
      scanner.close();
      if (e instanceof RecordTooLongException tooLong) {
        throw text.locate(tooLong, scanner.tokenizer());
      }
      throw e;
    }
  }

  /** Hands the scanner over to read a part. */
  PartScanner records(FilePart part, boolean sampling) throws IOException {
    return new PartScanner(text, part, scanner, head.width(), sampling);
  }

  RecordShape shape() {
    return new RecordShape(head.names(), head.width(), head.paddedWidth(), text.lines().encoding());
  }

  @Override
  public void close() throws IOException {
    scanner.close();
  }
}
