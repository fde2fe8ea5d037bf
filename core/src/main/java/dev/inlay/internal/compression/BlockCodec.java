package dev.inlay.internal.compression;

import java.io.IOException;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.Snappy;

/** Compression of one array at a time, with no framing. */
enum BlockCodec {
  SNAPPY {
    @Override
    int compress(byte[] plain, int length, byte[] into, int offset) throws IOException {
      return Snappy.compress(plain, 0, length, into, offset);
    }

    @Override
    long plainLimit(byte[] packed, int length) throws IOException {
      return Integer.toUnsignedLong(Snappy.uncompressedLength(packed, 0, length));
    }

    @Override
    int decompress(byte[] packed, int length, byte[] into, int limit) throws IOException {
      // The native code trusts the array to be long enough.
      if (plainLimit(packed, length) > limit) {
        throw new IOException("a chunk is longer than its block");
      }
      return Snappy.uncompress(packed, 0, length, into, 0);
    }
  },
  LZ4 {
    @Override
    int compress(byte[] plain, int length, byte[] into, int offset) {
      return LZ4Factory.fastestInstance().fastCompressor().compress(plain, 0, length, into, offset);
    }

    @Override
    long plainLimit(byte[] packed, int length) {
      return 255L * length;
    }

    @Override
    int decompress(byte[] packed, int length, byte[] into, int limit) {
      return LZ4Factory.fastestInstance()
          .safeDecompressor()
          .decompress(packed, 0, length, into, 0, limit);
    }
  };

  /** Returns the compressed length. There must be room for twice {@code length}, and 64 bytes. */
  abstract int compress(byte[] plain, int length, byte[] into, int offset) throws IOException;

  /** The most that these bytes can stand for. */
  abstract long plainLimit(byte[] packed, int length) throws IOException;

  /** Returns the plain length, and fails if that would pass {@code limit}. */
  abstract int decompress(byte[] packed, int length, byte[] into, int limit) throws IOException;
}
