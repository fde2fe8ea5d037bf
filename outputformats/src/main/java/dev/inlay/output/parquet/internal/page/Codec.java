package dev.inlay.output.parquet.internal.page;

import dev.inlay.error.UsageException;
import java.util.Locale;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** The ways to compress a page. */
public enum Codec {
  ZSTD(CompressionCodecName.ZSTD),
  SNAPPY(CompressionCodecName.SNAPPY),
  GZIP(CompressionCodecName.GZIP),
  LZ4(CompressionCodecName.LZ4_RAW),
  NONE(CompressionCodecName.UNCOMPRESSED);

  final CompressionCodecName inParquet;

  Codec(CompressionCodecName inParquet) {
    this.inParquet = inParquet;
  }

  public static Codec named(String name) {
    String upper = name.strip().toUpperCase(Locale.ROOT);
    for (Codec codec : values()) {
      if (codec.name().equals(upper) || codec.inParquet.name().equals(upper)) {
        return codec;
      }
    }
    throw new UsageException(
        "Parquet takes zstd, snappy, gzip, lz4 or none, not \"" + name + "\".");
  }

  /** No codec makes more than this of so many bytes. Snappy is the worst. */
  public static long bound(long bytes) {
    return bytes + bytes / 6 + 64;
  }
}
