package dev.inlay.input.spi;

import dev.inlay.internal.compression.Compression;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * A file as it was when the input was listed.
 *
 * @param path where it is
 * @param length its bytes as stored
 * @param version differs for another file that takes its place; 0 if it is not known
 * @param rows how many its table says that it has, or -1. A format that can tell should check.
 */
public record InputFile(Path path, long length, long version, long rows) {
  /** A file of which nothing else is known. */
  public InputFile(Path path, long length) {
    this(path, length, 0, -1);
  }

  /** The stored bytes. The stream seeks even where the file system, such as FTP, cannot. */
  public FSDataInputStream open(Configuration conf) throws IOException {
    return Store.of(path, conf).open(path, length);
  }

  /** The bytes after decompression, if the suffix names a codec; otherwise the stored ones. */
  public FileContent content(Configuration conf) throws IOException {
    return new FileContent(this, conf);
  }

  /** Whether the name ends in a codec's suffix, such as {@code .gz}. */
  public boolean isCompressed() {
    return Compression.ofFileName(path.getName()) != Compression.NONE;
  }

  /** The part that is the whole file. */
  public FilePart whole() {
    return new FilePart(this, 0, length);
  }

  /** The path as messages give it, without any password. */
  @Override
  public String toString() {
    return PathText.of(path);
  }
}
