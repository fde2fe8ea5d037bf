package dev.inlay.input.internal.lines;

import dev.inlay.input.spi.FilePart;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * A part of a bzip2 file. Its scanner sees the text from the first block that starts in the part.
 * The text before that is out of reach, so each part's records start {@link #LEAD} bytes into its
 * own text, which gives {@link BoundaryFinder} something to look back on.
 */
final class Bzip2Text implements PartText {
  private static final int LEAD = 32 << 10;

  private final TextFile file;
  private final FilePart part;
  private final RecordScanner scanner;
  private final long firstRecord;
  private final int width;
  private final boolean ownsNothing;
  private long ownedLength = RecordScanner.END;
  private long origin = BoundaryFinder.UNKNOWN;
  private long storedPosition;
  private boolean proven;

  Bzip2Text(TextFile file, FilePart part, RecordScanner afterHeader, int width) throws IOException {
    this.file = file;
    this.part = part;
    this.width = width;
    this.firstRecord = afterHeader.position();
    afterHeader.close();
    try (Bzip2Blocks blocks = new Bzip2Blocks(file, part.start())) {
      ownsNothing = part.length() == 0 || (part.start() > 0 && !blocks.findFirstBefore(part.end()));
    }
    scanner =
        new RecordScanner(
            new StreamInput(() -> new Bzip2Stream(file, part.start(), this::noteBlock)),
            afterHeader.tokenizer());
  }

  private void noteBlock(long stored, long textPosition) {
    storedPosition = stored;
    if (stored >= part.end()) {
      ownedLength = Math.min(ownedLength, textPosition);
    }
  }

  @Override
  public RecordScanner scanner() {
    return scanner;
  }

  @Override
  public long findStart(BoundaryFinder.Effort effort) throws IOException {
    if (ownsNothing || part.start() == 0) {
      proven = true;
      return ownsNothing ? RecordScanner.END : firstRecord;
    }
    BoundaryFinder finder = new BoundaryFinder(scanner, BoundaryFinder.UNKNOWN, width, effort);
    long start = finder.find(LEAD);
    proven = finder.proven();
    return start;
  }

  @Override
  public boolean startIsProven() {
    return proven;
  }

  @Override
  public long end() {
    return ownedLength == RecordScanner.END ? ownedLength : ownedLength + LEAD;
  }

  @Override
  public long findNextStart() throws IOException {
    if (ownedLength == RecordScanner.END) {
      return RecordScanner.END;
    }
    ByteInput next = new StreamInput(() -> new Bzip2Stream(file, part.end(), (stored, text) -> {}));
    try (RecordScanner other = new RecordScanner(next, scanner.tokenizer())) {
      long start =
          new BoundaryFinder(other, BoundaryFinder.UNKNOWN, width, BoundaryFinder.Effort.READ)
              .find(LEAD);
      return start == RecordScanner.END ? start : ownedLength + start;
    }
  }

  @Override
  public boolean confirmStart(long start) throws IOException {
    try (RecordScanner whole = file.scan(scanner.tokenizer())) {
      long found =
          new BoundaryFinder(whole, firstRecord, width, BoundaryFinder.Effort.PROVE)
              .find(absolute(LEAD));
      return found == (start == RecordScanner.END ? start : absolute(start));
    }
  }

  /** The first call decompresses every block before the part. */
  @Override
  public long absolute(long position) throws IOException {
    if (origin == BoundaryFinder.UNKNOWN) {
      origin = 0;
      try (Bzip2Blocks blocks = new Bzip2Blocks(file, 0)) {
        while (blocks.next() && blocks.start() < part.start()) {
          try (InputStream block = blocks.open()) {
            origin += block.transferTo(OutputStream.nullOutputStream());
          }
        }
      }
    }
    return origin + position;
  }

  @Override
  public float progress() {
    return Math.max(0, Math.min(1, (storedPosition - part.start()) / (float) part.length()));
  }

  @Override
  public void close() throws IOException {
    scanner.close();
  }
}
