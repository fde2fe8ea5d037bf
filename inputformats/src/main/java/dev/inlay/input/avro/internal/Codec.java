package dev.inlay.input.avro.internal;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.memory.Claims;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.XZInputStream;
import org.xerial.snappy.Snappy;

/** How blocks are compressed. Avro's own codecs put no limit on what a block expands to. */
enum Codec {
  NULL,
  DEFLATE,
  SNAPPY,
  BZIP2,
  XZ,
  ZSTANDARD;

  private static final int STEP_BYTES = 64 << 10;

  /** A block names the memory that it wants. The strongest preset needs 65 MiB. */
  private static final int LARGEST_XZ_KIB = 128 << 10;

  static Codec named(String name) throws DataException {
    for (Codec codec : values()) {
      if (codec.toString().equals(name)) {
        return codec;
      }
    }
    throw new DataException(
        "The Avro codec \"%s\" is none of %s.".formatted(name, Arrays.toString(values())));
  }

  static DataException tooLarge(int limit) {
    return new DataException(
        "An Avro block is larger than "
            + limit
            + " bytes. Raise InputBuilder.maxRecordSize() above that.");
  }

  /** Each of the two buffers grows by half, and one at a time exists twice for a moment. */
  static void claim(long stored, long plain) {
    long larger = Math.max(stored, plain);
    Claims.claim(
        Claims.Use.READING,
        (stored + plain) * 3 / 2 + larger,
        () -> "An Avro block of " + ByteSizes.format(larger) + " or more");
  }

  /** Returns the plain bytes, in one of the two buffers. */
  ByteSink expand(ByteSink stored, ByteSink plain, int limit) throws DataException {
    plain.clear();
    InputStream in = new ByteArrayInputStream(stored.array(), 0, stored.size());
    try {
      return switch (this) {
        case NULL -> stored;
        case DEFLATE -> inflate(in, stored, plain, limit);
        case SNAPPY -> unsnap(stored, plain, limit);
        case BZIP2 -> drain(new BZip2CompressorInputStream(in), stored, plain, limit);
        case XZ -> drain(new XZInputStream(in, LARGEST_XZ_KIB), stored, plain, limit);
        case ZSTANDARD -> drain(new ZstdInputStreamNoFinalizer(in), stored, plain, limit);
      };
    } catch (DataException e) {
      throw e;
    } catch (IOException e) {
      throw new DataException("The Avro file is damaged: a block is not valid " + this + ".", e);
    }
  }

  private static ByteSink inflate(InputStream in, ByteSink stored, ByteSink plain, int limit)
      throws IOException {
    Inflater inflater = new Inflater(true);
    try {
      return drain(new InflaterInputStream(in, inflater, 16 << 10), stored, plain, limit);
    } finally {
      inflater.end();
    }
  }

  private static ByteSink drain(InputStream in, ByteSink stored, ByteSink plain, int limit)
      throws IOException {
    try (in) {
      for (int read = 0;
          read >= 0;
          read = in.read(plain.reserve(STEP_BYTES), plain.size(), STEP_BYTES)) {
        plain.setSize(plain.size() + read);
        if (plain.size() > limit) {
          throw tooLarge(limit);
        }
        claim(stored.size(), plain.size());
      }
    }
    return plain;
  }

  /** A checksum of the plain bytes follows the compressed ones. */
  private static ByteSink unsnap(ByteSink stored, ByteSink plain, int limit) throws IOException {
    int length = stored.size() - Integer.BYTES;
    if (length < 1 || !Snappy.isValidCompressedBuffer(stored.array(), 0, length)) {
      throw Block.damaged("a block is not valid snappy");
    }
    int size = Snappy.uncompressedLength(stored.array(), 0, length);
    if (size < 0 || size > limit) {
      throw tooLarge(limit);
    }
    claim(stored.size(), size);
    plain.setSize(Snappy.uncompress(stored.array(), 0, length, plain.reserve(size), 0));
    CRC32 checksum = new CRC32();
    checksum.update(plain.array(), 0, plain.size());
    if ((int) checksum.getValue() != Bytes.intBe(stored.array(), length)) {
      throw Block.damaged("a block does not match its checksum");
    }
    return plain;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
