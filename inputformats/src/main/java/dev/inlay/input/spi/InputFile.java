package dev.inlay.input.spi;

import dev.inlay.error.DataException;
import dev.inlay.internal.compression.Compression;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was when the input was listed.
 *
 * @param path where it is, or where its archive is
 * @param length its bytes as stored
 * @param version differs for another file that takes its place; 0 if it is not known
 * @param rows how many its table says that it has, or -1. A format that can tell should check.
 * @param name its name, with any suffixes added that its first bytes call for
 * @param member where it lies in a zip archive, if it does
 * @param section the table in it, if each is read as a file of its own
 */
public record InputFile(
    Path path,
    long length,
    long version,
    long rows,
    String name,
    @Nullable Member member,
    @Nullable Section section) {
  /**
   * One of several tables in a file.
   *
   * @param number its position, as its format counts
   * @param start where its stored bytes start; 0 in a file that is read only from its start
   * @param end where they end
   */
  public record Section(int number, long start, long end) {}

  /**
   * A file's place in a zip archive.
   *
   * @param name its path there
   * @param offset where its stored bytes start
   * @param method the archive's number for its compression
   * @param crc the checksum of its bytes
   * @param archiveLength the bytes of the whole archive
   */
  public record Member(String name, long offset, int method, long crc, long archiveLength) {}

  /** A file of which nothing else is known. */
  public InputFile(Path path, long length) {
    this(path, length, 0, -1);
  }

  /** A file that is what its name says. */
  public InputFile(Path path, long length, long version, long rows) {
    this(path, length, version, rows, path.getName(), null, null);
  }

  /**
   * The stored bytes. The stream seeks even where the file system, such as FTP, cannot.
   *
   * @throws DataException for a file in a zip archive, which has only its {@link #content}
   */
  public FSDataInputStream open(Configuration conf) throws IOException {
    if (member != null) {
      throw new DataException(
          "A file of this format cannot be read inside a zip archive. Unpack it first.");
    }
    return Store.of(path, conf).open(path, length);
  }

  /** The bytes after decompression, if the suffix names a codec; otherwise the stored ones. */
  public FileContent content(Configuration conf) throws IOException {
    return new FileContent(this, conf);
  }

  /** Whether the name ends in a codec's suffix, such as {@code .gz}, or it lies in an archive. */
  public boolean isCompressed() {
    return member != null || Compression.ofFileName(name) != Compression.NONE;
  }

  /** One of its tables. */
  public InputFile withSection(Section table) {
    return new InputFile(path, length, version, rows, name, member, table);
  }

  /** The part that is the whole file, or its whole section. */
  public FilePart whole() {
    return section == null
        ? new FilePart(this, 0, length)
        : new FilePart(this, section.start, section.end);
  }

  /** The path as messages give it, without any password. */
  @Override
  public String toString() {
    return PathText.of(path)
        + (member == null ? "" : "!/" + member.name)
        + (section == null ? "" : "[" + section.number + "]");
  }
}
