package dev.inlay.internal.compression;

import dev.inlay.error.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** How a whole file is compressed. Closing a stream from here closes the one beneath it. */
public enum Compression {
  NONE(""),
  GZIP(".gz", ".gzip", ".bgz"),
  BZIP2(".bz2", ".bzip2"),
  ZSTD(".zst", ".zstd"),
  /** Read in Hadoop's block framing or the standard one; written in Hadoop's, which Spark reads. */
  SNAPPY(".snappy", ".sz"),
  /** Framed as {@link #SNAPPY} is. */
  LZ4(".lz4"),
  XZ(".xz"),
  /** zlib, as Hadoop's default codec writes it. */
  DEFLATE(".deflate");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> suffixes;

  Compression(String... suffixes) {
    this.suffixes = List.of(suffixes);
  }

  /** What a file's suffix says, in any case; {@link #NONE} if it says nothing. */
  public static Compression ofFileName(String name) {
    for (Compression compression : values()) {
      if (compression.suffixLength(name) > 0) {
        return compression;
      }
    }
    return NONE;
  }

  /**
   * What a file's first bytes say, given as ISO 8859-1. Hadoop's block framing has no such sign.
   */
  public static Compression ofFirstBytes(String head) {
    for (Compression compression : values()) {
      String sign =
          switch (compression) {
            case NONE -> "(?!)";
            case GZIP -> "\\x1f\\x8b\\x08";
            case BZIP2 -> "BZh[1-9]1AY&SY";
            case ZSTD -> "\\x28\\xb5\\x2f\\xfd";
            case SNAPPY -> "\\xff\\x06\\x00\\x00sNaPpY";
            case LZ4 -> "\\x04\\x22\\x4d\\x18";
            case XZ -> "\\xfd7zXZ\\x00";
            case DEFLATE -> "\\x78\\x9c";
          };
      if (Pattern.compile(sign).matcher(head).lookingAt()) {
        return compression;
      }
    }
    return NONE;
  }

  /** By its name or its suffix without the dot, in any case. */
  public static Compression named(String name) {
    String word = name.strip().toLowerCase(Locale.ROOT);
    for (Compression compression : values()) {
      if (compression.toString().equals(word) || compression.suffixes.contains("." + word)) {
        return compression;
      }
    }
    if (word.equals("uncompressed")) {
      return NONE;
    }
    throw new UsageException(
        "Unknown compression '%s'. It takes one of %s.".formatted(name, List.of(values())));
  }

  /** The name without its compression suffix, if it has one. */
  public static String stripSuffix(String name) {
    return name.substring(0, name.length() - ofFileName(name).suffixLength(name));
  }

  /** The suffix of files written this way, with its dot; empty for {@link #NONE}. */
  public String suffix() {
    return suffixes.get(0);
  }

  /**
   * Reads every member of an archive. One that is cut or damaged gives a {@code DataException} that
   * says so, to which the caller adds the file's name.
   */
  public InputStream decompress(InputStream in) throws IOException {
    return this == NONE
        ? in
        : new ReadAhead(
            new ArchiveInputStream(toString(), stored -> Codecs.decoder(this, stored), in));
  }

  /** The archive is complete once the returned stream is closed. */
  public OutputStream compress(OutputStream out) throws IOException {
    return Codecs.encoder(this, out);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private int suffixLength(String name) {
    for (String suffix : suffixes) {
      if (name.regionMatches(true, name.length() - suffix.length(), suffix, 0, suffix.length())) {
        return suffix.length();
      }
    }
    return 0;
  }
}
