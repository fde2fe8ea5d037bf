package dev.inlay.internal.compression;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyDialect;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;

/** The library behind each compression, kept apart so that plain files load none of them. */
final class Codecs {
  private static final int BUFFER = 1 << 16;

  /** Enough for the dictionary of {@code xz -9}. */
  private static final int XZ_KIBIBYTES = 66 << 10;

  /** The usual preset would take 94 MiB a writer, and this takes 9. */
  private static final int XZ_PRESET = 1;

  private static final int SNAPPY_WINDOW = 1 << 16;
  private static final int SNAPPY_FRAME_MAGIC = 0xFF060000;
  private static final int LZ4_FRAME_MAGIC = 0x04224D18;

  private Codecs() {}

  static InputStream decoder(Compression compression, InputStream source) throws IOException {
    InputStream in = new BufferedInputStream(source, BUFFER);
    int magic = peek(in);
    return switch (compression) {
      case NONE -> in;
      // The JDK's reader takes a cut in a later member's header for the end of the file.
      case GZIP ->
          GzipCompressorInputStream.builder()
              .setInputStream(in)
              .setDecompressConcatenated(true)
              .get();
      case BZIP2 -> new BZip2CompressorInputStream(in, true);
      case ZSTD -> new ZstdFrames(in);
      case XZ -> xzDecoder(in);
      case DEFLATE -> new ZlibStreams(in);
      // snappy-java's frame reader takes a cut in a skipped chunk for the end.
      case SNAPPY ->
          magic == SNAPPY_FRAME_MAGIC
              ? new FramedSnappyCompressorInputStream(
                  in, SNAPPY_WINDOW, FramedSnappyDialect.STANDARD)
              : new HadoopBlockInputStream(in, BlockCodec.SNAPPY);
      // lz4-java's frame reader refuses linked blocks, which Python and Arrow write.
      case LZ4 ->
          magic == LZ4_FRAME_MAGIC
              ? new FramedLZ4CompressorInputStream(in, true)
              : new HadoopBlockInputStream(in, BlockCodec.LZ4);
    };
  }

  static OutputStream encoder(Compression compression, OutputStream out) throws IOException {
    return switch (compression) {
      case NONE -> out;
      case GZIP -> new GZIPOutputStream(out, BUFFER);
      case BZIP2 -> new BZip2CompressorOutputStream(new BufferedOutputStream(out, BUFFER));
      case ZSTD -> zstdEncoder(out);
      case XZ -> xzEncoder(out);
      case DEFLATE -> new DeflaterOutputStream(new BufferedOutputStream(out, BUFFER));
      case SNAPPY -> new HadoopBlockOutputStream(out, BlockCodec.SNAPPY);
      case LZ4 -> new HadoopBlockOutputStream(out, BlockCodec.LZ4);
    };
  }

  private static InputStream xzDecoder(InputStream in) throws IOException {
    return XZCompressorInputStream.builder()
        .setInputStream(in)
        .setDecompressConcatenated(true)
        .setMemoryLimitKiB(XZ_KIBIBYTES)
        .get();
  }

  private static OutputStream xzEncoder(OutputStream out) throws IOException {
    return new XZCompressorOutputStream(new BufferedOutputStream(out, BUFFER), XZ_PRESET);
  }

  private static OutputStream zstdEncoder(OutputStream out) throws IOException {
    return new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
  }

  private static int peek(InputStream in) throws IOException {
    in.mark(Integer.BYTES);
    byte[] head = in.readNBytes(Integer.BYTES);
    in.reset();
    if (head.length < Integer.BYTES) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(head).getInt();
  }
}
