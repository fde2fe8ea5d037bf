package dev.inlay.output.parquet.internal.page;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.inlay.internal.codec.ByteSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** The buffers and the compressor that a writer's columns take turns with. */
public final class PageWorkspace implements AutoCloseable {
  private static final int ZSTD_LEVEL = 1;

  final Codec codec;
  final Encodings encodings;
  final boolean boundsSkipNan;
  ByteSink page = new ByteSink();
  final DeltaEncoder deltas = new DeltaEncoder();
  private ByteSink compressed = new ByteSink();
  private final PageStore finished = new PageStore();
  private long[] numbers = {};
  private @Nullable ZstdCompressCtx zstd;

  public PageWorkspace(Codec codec, Encodings encodings, boolean boundsSkipNan) {
    this.boundsSkipNan = boundsSkipNan;
    this.encodings = encodings;
    this.codec = codec;
  }

  /** What the buffers take between pages. */
  public long spareBytes() {
    return (long) page.array().length + compressed.array().length;
  }

  public void dropBuffers() {
    page = new ByteSink();
    compressed = new ByteSink();
    numbers = new long[0];
  }

  long[] numbers(int count) {
    if (numbers.length < count) {
      numbers = new long[count];
    }
    return numbers;
  }

  /** The content of {@link #page}, compressed. It is good until {@link #endRowGroup}. */
  BytesInput keepPage() throws IOException {
    int length = compressPage();
    return finished.keep(compressed.array(), length);
  }

  public void endRowGroup() {
    finished.clear();
  }

  /** Returns the compressed size. */
  int compressPage() throws IOException {
    byte[] from = page.array();
    int length = page.size();
    int room = Math.toIntExact(Codec.bound(length));
    byte[] to = compressed.reserve(room);
    return switch (codec) {
      case ZSTD -> zstd().compressByteArray(to, 0, room, from, 0, length);
      case SNAPPY -> Snappy.compress(from, 0, length, to, 0);
      case LZ4 -> LZ4Factory.fastestInstance().fastCompressor().compress(from, 0, length, to, 0);
      case GZIP -> {
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(result)) {
          gzip.write(from, 0, length);
        }
        System.arraycopy(result.toByteArray(), 0, to, 0, result.size());
        yield result.size();
      }
      case NONE -> {
        System.arraycopy(from, 0, to, 0, length);
        yield length;
      }
    };
  }

  private ZstdCompressCtx zstd() {
    if (zstd == null) {
      zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL);
    }
    return zstd;
  }

  @Override
  public void close() {
    if (zstd != null) {
      zstd.close();
    }
  }
}
