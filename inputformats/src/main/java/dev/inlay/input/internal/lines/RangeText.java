package dev.inlay.input.internal.lines;

import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Splitting;
import java.io.IOException;

/** A part whose scanner sees the file's whole text: a byte range, or all of it. */
final class RangeText implements PartText {
  private final TextFile file;
  private final RecordScanner scanner;
  private final long start;
  private final long end;
  private final long firstRecord;
  private final int width;
  private boolean proven;

  RangeText(TextFile file, FilePart part, RecordScanner scanner, int width) {
    this.file = file;
    this.scanner = scanner;
    this.firstRecord = scanner.position();
    this.width = width;
    // Of a file that turns out not to be splittable, the first part reads everything.
    boolean splits = file.splitting(scanner.tokenizer()) == Splitting.ROWS;
    boolean empty = part.length() == 0;
    this.start = empty || (!splits && part.start() > 0) ? RecordScanner.END : part.start();
    this.end =
        empty || !splits || part.end() >= file.file().length() ? RecordScanner.END : part.end();
  }

  @Override
  public RecordScanner scanner() {
    return scanner;
  }

  @Override
  public long findStart(BoundaryFinder.Effort effort) throws IOException {
    BoundaryFinder finder = new BoundaryFinder(scanner, firstRecord, width, effort);
    long found = start == RecordScanner.END ? start : finder.find(start);
    proven = finder.proven();
    return found;
  }

  @Override
  public boolean startIsProven() {
    return proven;
  }

  @Override
  public long end() {
    return end;
  }

  @Override
  public long findNextStart() throws IOException {
    return end == RecordScanner.END
        ? end
        : new BoundaryFinder(scanner, firstRecord, width, BoundaryFinder.Effort.READ).find(end);
  }

  @Override
  public boolean confirmStart(long taken) throws IOException {
    try (RecordScanner other = file.scan(scanner.tokenizer())) {
      return new BoundaryFinder(other, firstRecord, width, BoundaryFinder.Effort.PROVE).find(start)
          == taken;
    }
  }

  @Override
  public long absolute(long position) {
    return position;
  }

  @Override
  public float progress() {

    long length = Math.min(end, file.file().length()) - start;
    return length <= 0
        ? 0
        : Math.max(0, Math.min(1, (scanner.storedPosition() - start) / (float) length));
  }

  @Override
  public void close() throws IOException {
    scanner.close();
  }
}
