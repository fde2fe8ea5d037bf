package dev.inlay.input.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.memory.Claims;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** A Parquet file's bytes, at any position. */
final class ParquetFile implements Closeable {
  private static final int MAGIC_BYTES = 4;
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC_BYTES;
  private static final int LONGEST_FOOTER = 512 << 20;

  /** How many times larger a footer is as objects. */
  private static final long FOOTER_GROWTH = 8;

  private final long length;
  private final FSDataInputStream in;
  private long held;

  /** Reads one of the format's Thrift structures. */
  interface Parser<T> {
    T parse(InputStream bytes) throws IOException;
  }

  ParquetFile(InputFile file, Configuration conf) throws IOException {
    length = file.length();
    in = file.open(conf);
  }

  static DataException damaged(String how) {
    return new DataException("The Parquet file is damaged: " + how + ".");
  }

  FileMetaData footer(boolean withRowGroups) throws IOException {
    byte[] tail =
        length < MAGIC_BYTES + TAIL_BYTES
            ? new byte[TAIL_BYTES]
            : read(length - TAIL_BYTES, TAIL_BYTES);
    String magic = new String(tail, Integer.BYTES, MAGIC_BYTES, UTF_8);
    if (magic.equals("PARE")) {
      throw new DataException("Encrypted Parquet files cannot be read.");
    }
    if (!magic.equals("PAR1")) {
      throw new DataException(
          "It is truncated or is not a Parquet file: it does not end with PAR1.");
    }
    int size = Bytes.intLe(tail, 0);
    if (size > LONGEST_FOOTER) {
      throw damaged("its footer claims more than " + ByteSizes.format(LONGEST_FOOTER));
    }
    require(length - TAIL_BYTES - size, size);
    hold(
        withRowGroups ? size * FOOTER_GROWTH : size,
        () -> "A Parquet footer of " + ByteSizes.format(size));
    return parse(
        "its footer",
        length - TAIL_BYTES - size,
        size,
        bytes -> {
          FileMetaData footer =
              Util.readFileMetaData(bytes, !withRowGroups, null, null, size + TAIL_BYTES);
          // Reading a footer in part checks none of its required fields.
          if (footer.schema == null) {
            throw new IOException("It has no schema.");
          }
          return footer;
        });
  }

  /** Reads before it parses, so that a failure of the file system is not taken for damage. */
  <T> T parse(String what, long position, int count, Parser<T> parser) throws IOException {
    InputStream bytes = new ByteArrayInputStream(read(position, count));
    try {
      return parser.parse(bytes);
    } catch (IOException | RuntimeException e) {
      throw new DataException("The Parquet file is damaged: " + what + " cannot be read.", e);
    }
  }

  /** Claims so many more bytes for as long as the file is open; or fewer, if negative. */
  void hold(long bytes, Supplier<String> cause) {
    held += bytes;
    Claims.claim(Claims.Use.READING, held, cause);
  }

  byte[] read(long position, int count) throws IOException {
    require(position, count);
    byte[] bytes = new byte[count];
    read(position, bytes, 0, count);
    return bytes;
  }

  void read(long position, byte[] into, int offset, int count) throws IOException {
    in.readFully(position, into, offset, count);
  }

  /** Refuses bytes that the file does not have, before any room is made for them. */
  void require(long position, long count) throws DataException {
    if (position < 0 || count < 0 || count > length - position) {
      throw damaged("it refers to bytes outside itself");
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
