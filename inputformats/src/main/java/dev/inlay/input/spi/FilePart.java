package dev.inlay.input.spi;

/**
 * A range of a file's stored bytes. See {@link Splitting} for the rows that belong to it.
 *
 * @param file the file
 * @param start the first byte
 * @param end the byte after the last
 */
public record FilePart(InputFile file, long start, long end) {
  /** The number of bytes. */
  public long length() {
    return end - start;
  }
}
