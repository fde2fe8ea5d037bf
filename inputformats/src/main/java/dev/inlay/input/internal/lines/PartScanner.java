package dev.inlay.input.internal.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.input.spi.Splitting;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The records that start in one part of a file. After the last, it checks that the next part's
 * reader starts where this one stopped. The first part starts right, so by induction all do.
 */
public final class PartScanner implements Closeable {
  private final TextFile file;
  private final PartText text;
  private final RecordScanner scanner;
  private final boolean sampling;
  private final long headEnd;
  private long start = BoundaryFinder.UNKNOWN;
  private boolean proven;
  private boolean finished;
  private final boolean ownsHead;
  private boolean givesEmptyLines;
  private boolean atLineStart;
  private boolean mayMeetEmptyLine;
  private boolean endsFile;
  private @Nullable StoredOffsets storedOffsets;

  /**
   * Takes over a scanner that stands after the file's header.
   *
   * @param width the number of fields in a good record
   * @param sampling whether a good guess at the first record will do
   */
  public PartScanner(
      TextFile file, FilePart part, RecordScanner scanner, int width, boolean sampling)
      throws IOException {
    this.file = file;
    this.sampling = sampling;
    headEnd = scanner.position();
    ownsHead = part.start() == 0 && part.length() > 0;
    boolean inBlocks =
        part.length() < file.file().length()
            && file.splitting(scanner.tokenizer()) == Splitting.BLOCKS;
    this.text =
        inBlocks
            ? new Bzip2Text(file, part, scanner, width)
            : new RangeText(file, part, scanner, width);
    this.scanner = text.scanner();
  }

  /**
   * Opens a part of a file whose header has a known number of lines, empty ones and comments
   * included.
   *
   * @param width the number of fields in a good record
   */
  public static PartScanner open(
      FilePart part,
      ReadOptions options,
      Lines lines,
      Function<Lines, Tokenizer> tokenizers,
      long headerLines,
      int width)
      throws IOException {
    RecordScanner scanner =
        new TextFile(part.file(), options.configuration(), lines).scanInMarkedCharset(tokenizers);
    TextFile file = new TextFile(part.file(), options.configuration(), scanner.tokenizer().lines());
    try {
      TextFile.skipByteOrderMark(scanner);
      long left = headerLines;
      while (left > 0 && scanner.skipLine()) {
        left--;
      }
      return new PartScanner(file, part, scanner, width, options.isSampling());
    } catch (IOException | RuntimeException e) {
      scanner.close();
      if (e instanceof RecordTooLongException tooLong) {
        throw file.locate(tooLong, scanner.tokenizer());
      }
      throw e;
    }
  }

  public Tokenizer tokenizer() {
    return scanner.tokenizer();
  }

  /** The fields of the latest record. */
  public Fields fields() {
    return scanner.fields();
  }

  /** Has {@link #next} give empty lines too. Each belongs to the part of the line before it. */
  public void giveEmptyLines(boolean hasHeader) {
    givesEmptyLines = scanner.tokenizer().recordLength() == 0;
    if (givesEmptyLines && ownsHead) {
      scanner.seek(headEnd);
      mayMeetEmptyLine = true;
      atLineStart = !hasHeader;
    }
  }

  /** Whether the part has ended, and no later one has a record. */
  public boolean endsFile() {
    return endsFile;
  }

  /** Whether the latest record is these bytes. */
  public boolean recordIs(byte[] text) {
    return scanner.recordIs(text);
  }

  /** Whether a byte order mark or padding was dropped around the latest record. */
  public boolean hadDebris() {
    return scanner.fields().hadDebris;
  }

  /** Reads the next record or comment of the part, if there is one. */
  public boolean next() throws IOException {
    try {
      if (mayMeetEmptyLine && scanner.readEmptyLine(atLineStart)) {
        atLineStart = false;
        return true;
      }
      atLineStart = false;
      mayMeetEmptyLine = false;
      if (start == BoundaryFinder.UNKNOWN) {
        begin();
      }
      if (finished) {
        return false;
      }
      long position = scanner.nextStart();
      if (position >= text.end()) {
        finish(position);
        return false;
      }
      scanner.read();
      mayMeetEmptyLine = givesEmptyLines;
      return true;
    } catch (RecordTooLongException e) {
      requireRightStart();
      throw file.error(
          text.absolute(e.position()), scanner.tokenizer(), String.valueOf(e.getMessage()));
    }
  }

  /** Cuts some of the next records at once, without moving past them, and returns how many. */
  public int peek(RecordRun run, int most) {
    return start == BoundaryFinder.UNKNOWN || finished ? 0 : scanner.peek(run, text.end(), most);
  }

  /** Moves past so many of those. */
  public void skip(RecordRun run, int records) {
    scanner.skip(run, records);
  }

  /** The text after the latest record, unless there is none or it is not UTF-8. */
  public RecordScanner.@Nullable Ahead ahead() {
    Encoding encoding = file.lines().encoding();
    return start == BoundaryFinder.UNKNOWN
            || finished
            || !(encoding.isTranscoded() || encoding.charset().equals(UTF_8))
        ? null
        : scanner.ahead(text.end());
  }

  /** Moves to the end of a line in that text. */
  public void skipTo(int end) {
    scanner.skipTo(end);
  }

  private void begin() throws IOException {
    start = text.findStart(sampling ? BoundaryFinder.Effort.SAMPLE : BoundaryFinder.Effort.READ);
    proven = text.startIsProven();
    if (start == RecordScanner.END) {
      finish(start);
    } else {
      scanner.seek(start);
    }
  }

  private void finish(long position) throws IOException {
    finished = true;
    endsFile = position == RecordScanner.END;
    if (!sampling && position != text.findNextStart()) {
      throw ReplanException.splitsDisagree(file.file());
    }
  }

  public boolean isSampling() {
    return sampling;
  }

  /** Whether the part started at a record. This is slow once, if the start was a guess. */
  public boolean startedRight() throws IOException {
    try {
      proven = proven || start == BoundaryFinder.UNKNOWN || text.confirmStart(start);
    } catch (RecordTooLongException e) {
      // An earlier record is at fault, and its own part says so.
      proven = true;
    }
    return proven;
  }

  /**
   * To be called before the data is blamed for anything: a part that starts inside quotes sees
   * faults that are not there, and might end the job before the part ahead of it notices.
   */
  public void requireRightStart() throws IOException {
    if (!startedRight()) {
      throw ReplanException.splitsDisagree(file.file());
    }
  }

  /** Marks the latest record, or its fault, for {@link #location}. */
  public long mark() {
    return scanner.faultPosition();
  }

  /** The line of a mark. This reads the file up to there. */
  public String location(long mark) throws IOException {
    return "line " + file.lineAt(text.absolute(mark), scanner.tokenizer());
  }

  /** The offset of the latest record in the uncompressed file. */
  public long recordOffset() throws IOException {
    long position = text.absolute(scanner.recordPosition());
    if (!file.lines().encoding().isTranscoded()) {
      return position;
    }
    return storedOffsets().offsetOf(position);
  }

  private StoredOffsets storedOffsets() throws IOException {
    if (storedOffsets == null) {
      storedOffsets = new StoredOffsets(file);
    }
    return storedOffsets;
  }

  /** The latest record with its line end, as the uncompressed file has them. */
  public byte[] recordBytes() throws IOException {
    long position = text.absolute(scanner.recordPosition());
    byte[] bytes = scanner.recordBytes();
    return file.lines().encoding().isTranscoded()
        ? storedOffsets().bytes(position, position + bytes.length)
        : bytes;
  }

  /**
   * All of the uncompressed file before its first record; nothing if that is longer than a record
   * may be.
   */
  public byte[] headBytes() throws IOException {
    if (headEnd == 0 || headEnd > file.lines().maxRecordSize()) {
      return new byte[0];
    }
    long end;
    try (RecordScanner top = file.scan(scanner.tokenizer())) {
      top.seek(headEnd);
      top.skipLineEnd();
      end = top.position();
    }
    if (file.lines().encoding().isTranscoded()) {
      try (StoredOffsets offsets = new StoredOffsets(file)) {
        return offsets.bytes(0, end);
      }
    }
    try (InputStream in = file.file().content(file.conf())) {
      return in.readNBytes((int) end);
    }
  }

  public String recordText() {
    return scanner.recordText();
  }

  public float progress() {
    return finished ? 1 : text.progress();
  }

  @Override
  public void close() throws IOException {
    try (text) {
      if (storedOffsets != null) {
        storedOffsets.close();
      }
    }
  }
}
