package dev.inlay.input.internal.lines;

import java.io.Closeable;
import java.io.IOException;

/** The text that a part of a file can reach, and where in that the part starts and ends. */
interface PartText extends Closeable {
  /** The scanner, which this closes. */
  RecordScanner scanner();

  /** The first record of the part, or {@link RecordScanner#END}. */
  long findStart(BoundaryFinder.Effort effort) throws IOException;

  /** Whether the latest {@link #findStart} took no guess. */
  boolean startIsProven();

  /** Records that start here or later belong to later parts. It may fall as the text is read. */
  long end();

  /** Where the next part's own reader will start. This may move the scanner. */
  long findNextStart() throws IOException;

  /** Whether the part's first record is certainly where it was taken to be. */
  boolean confirmStart(long start) throws IOException;

  /** Turns one of the scanner's positions into a position in the file's whole text. */
  long absolute(long position) throws IOException;

  float progress();
}
