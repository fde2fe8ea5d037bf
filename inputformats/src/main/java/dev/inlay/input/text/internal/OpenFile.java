package dev.inlay.input.text.internal;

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
import org.apache.hadoop.conf.Configuration;

/** A file whose head has been read, with a scanner that stands after it. */
record OpenFile(TextFile text, RecordScanner scanner, Head head) implements Closeable {

  static OpenFile open(InputFile file, TextOptions options, HeadFinder finder) throws IOException {
    Configuration conf = options.raw.configuration();
    RecordScanner scanner =
        new TextFile(file, conf, options.lines).scanInMarkedCharset(options::firstTokenizer);
    Lines lines = scanner.tokenizer().lines();
    TextFile text = new TextFile(file, conf, lines);
    try {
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

  RecordShape shape(TextOptions options) {
    return new RecordShape(
        head.names(),
        head.width(),
        head.paddedWidth(),
        text.lines().encoding(),
        options.padsShortRows);
  }

  @Override
  public void close() throws IOException {
    scanner.close();
  }
}
