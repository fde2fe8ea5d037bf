package dev.inlay.input.parquet.internal;

import com.github.luben.zstd.Zstd;
import dev.inlay.error.DataException;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Decompresses pages without Hadoop's codecs, several of which need its native library. */
final class Codecs {
  /** A codec of bare blocks. It returns the number of bytes that it made. */
  private interface Block {
    int decompress(byte[] in, int at, int length, byte[] out, int outAt, int room);
  }

  private Codecs() {}

  /** Fills the first {@code size} bytes of {@code out} with all that the page holds. */
  static void decompress(CompressionCodec codec, PageBytes page, byte[] out, int size)
      throws DataException {
    int length = page.remaining();
    int at = page.take(length);
    long made;
    try {
      made = size == 0 ? 0 : decompress(codec, page.array(), at, length, out, size);
    } catch (IOException | RuntimeException e) {
      throw new DataException("The Parquet file is damaged: a page is not valid " + codec + ".", e);
    }
    if (made != size) {
      throw ParquetFile.damaged("a page does not have the size that it claims");
    }
  }

  private static long decompress(
      CompressionCodec codec, byte[] in, int at, int length, byte[] out, int size)
      throws IOException {
    return switch (codec) {
      case UNCOMPRESSED -> {
        System.arraycopy(in, at, out, 0, length);
        yield length;
      }
      case ZSTD -> Zstd.decompressByteArray(out, 0, size, in, at, length);
      // Snappy's native code does not check the room that it is given.
      case SNAPPY ->
          Snappy.uncompressedLength(in, at, length) == size
              ? Snappy.uncompress(in, at, length, out, 0)
              : -1;
      case GZIP ->
          drain(new GZIPInputStream(new ByteArrayInputStream(in, at, length), 8192), out, size);
      case BROTLI ->
          drain(new BrotliInputStream(new ByteArrayInputStream(in, at, length)), out, size);
      case LZ4_RAW -> lz4(in, at, length, out, 0, size);
      // Hadoop frames its LZ4 blocks, and early parquet-cpp wrote bare ones under the same name.
      case LZ4 ->
          framed(Codecs::lz4, in, at, length, out, size) ? size : lz4(in, at, length, out, 0, size);
      case LZO -> framed(new LzoDecompressor()::decompress, in, at, length, out, size) ? size : -1;
    };
  }

  private static int lz4(byte[] in, int at, int length, byte[] out, int outAt, int room) {
    return LZ4Factory.safeInstance()
        .safeDecompressor()
        .decompress(in, at, length, out, outAt, room);
  }

  private static int drain(InputStream stream, byte[] out, int size) throws IOException {
    try (stream) {
      int made = stream.readNBytes(out, 0, size);
      return stream.read() < 0 ? made : -1;
    }
  }

  /**
   * Hadoop's frames: an uncompressed size, then blocks, each after its own size, that add up to it.
   */
  private static boolean framed(Block codec, byte[] in, int at, int length, byte[] out, int size) {
    ByteBuffer frames = ByteBuffer.wrap(in, at, length);
    int made = 0;
    try {
      while (made < size) {
        for (long end = (long) made + frames.getInt(); made < end; ) {
          int block = frames.getInt();
          if (end > size || block <= 0 || block > frames.remaining()) {
            return false;
          }
          made += codec.decompress(in, frames.position(), block, out, made, (int) end - made);
          frames.position(frames.position() + block);
        }
      }
      return true;
    } catch (RuntimeException e) {
      return false;
    }
  }
}
