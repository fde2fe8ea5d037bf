package dev.inlay.input.spi;

import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * A file format. Name an implementation with {@code --format CLASS}, or list it in {@code
 * META-INF/services/dev.inlay.input.spi.Format} to have it found by name and extension. It needs a
 * public constructor without arguments, and must be thread-safe.
 *
 * <p>Inlay does the rest: it lists and combines files, matches their columns by name, widens their
 * types, and applies the data policy. {@link dev.inlay.input.spi.text.LineFormat} has an example.
 */
public interface Format {
  /** The name for {@code --format}, in lower case. */
  String name();

  /** The extensions that select this format, in lower case and without the dot. */
  default List<String> extensions() {
    return List.of(name());
  }

  /**
   * Whether a file is surely in this format, going by up to 4 KiB from its start, after any
   * decompression. This is asked of files whose extension is unknown, or is that of plain text.
   */
  default boolean recognises(byte[] firstBytes) {
    return false;
  }

  /**
   * The options that this format reads, those of {@link SharedOptions} included. Inlay makes flags,
   * help and pipeline keys of them, checks their values, and warns of any other option that it does
   * not serve itself. A format that declares none is given any option, with no warning.
   */
  default List<Option<?>> options() {
    return List.of();
  }

  /** All of a file's columns. */
  Schema schema(InputFile file, ReadOptions options) throws IOException;

  /**
   * Reads the rows of a part of a file.
   *
   * @param columns those of the file's columns that are wanted, in any order; perhaps none
   */
  RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException;

  /** Whether {@link #open} may be given less than the whole of this file. */
  default Splitting splitting(InputFile file, ReadOptions options) throws IOException {
    return Splitting.NONE;
  }

  /**
   * Whether {@link #splitting} knows about compression. If not, a compressed file is read whole,
   * because a part's offsets are those of the stored bytes and mean nothing in {@link
   * InputFile#content}.
   */
  default boolean splitsCompressed() {
    return false;
  }

  /** Facts about a file for {@code inlay info}, such as a detected dialect, in order. */
  default Map<String, String> describe(InputFile file, ReadOptions options) throws IOException {
    return Map.of();
  }
}
