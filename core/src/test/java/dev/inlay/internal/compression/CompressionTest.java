package dev.inlay.internal.compression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.Test;

public class CompressionTest {
  private interface Encoder {
    OutputStream wrap(OutputStream out) throws IOException;
  }

  private record Framing(Compression compression, Encoder encoder, boolean hasChecksum) {}

  private static final List<Framing> FRAMINGS =
      List.of(
          new Framing(Compression.GZIP, Compression.GZIP::compress, true),
          new Framing(Compression.BZIP2, Compression.BZIP2::compress, true),
          new Framing(Compression.ZSTD, Compression.ZSTD::compress, true),
          new Framing(Compression.SNAPPY, Compression.SNAPPY::compress, false),
          new Framing(Compression.LZ4, Compression.LZ4::compress, false),
          new Framing(Compression.SNAPPY, FramedSnappyCompressorOutputStream::new, true),
          new Framing(Compression.LZ4, CompressionTest::lz4Frame, true));

  /** The first chunk of a Snappy stream, which alone is a whole stream of nothing. */
  private static final int SNAPPY_IDENTIFIER = 10;

  @Test
  public void namesAndSuffixes() {
    assertThat(Compression.ofFileName("a.csv.GZ")).isEqualTo(Compression.GZIP);
    assertThat(Compression.ofFileName("gz")).isEqualTo(Compression.NONE);
    assertThat(Compression.stripSuffix("a.tsv.zstd")).isEqualTo("a.tsv");
    assertThat(Compression.stripSuffix("a.tsv")).isEqualTo("a.tsv");
    for (Compression compression : Compression.values()) {
      assertThat(Compression.named(compression.name())).isEqualTo(compression);
      assertThat(Compression.ofFileName("a" + compression.suffix())).isEqualTo(compression);
    }
    assertThatThrownBy(() -> Compression.named("rar"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("zstd");
  }

  @Test
  public void concatenatedMembersAreAllRead() throws IOException {
    byte[] text = text(40_000);
    for (Framing framing : FRAMINGS) {
      byte[] member = pack(framing.encoder(), text);
      byte[] empty = pack(framing.encoder(), new byte[0]);
      assertThat(unpack(framing.compression(), empty)).isEmpty();
      assertThat(unpack(framing.compression(), join(join(member, empty), member)))
          .as("%s", framing.compression())
          .isEqualTo(join(text, text));
    }
  }

  @Test
  public void aCutAtAnyByteIsAnError() throws IOException {
    for (Framing framing : FRAMINGS) {
      byte[] member = pack(framing.encoder(), text(30));
      byte[] two = join(member, member);
      boolean snappyFrames = framing.compression() == Compression.SNAPPY && framing.hasChecksum();
      for (int length = 0; length < two.length; length++) {
        if (length == member.length
            || (snappyFrames && length % member.length == SNAPPY_IDENTIFIER)) {
          continue;
        }
        byte[] cut = Arrays.copyOf(two, length);
        assertThatThrownBy(
                () -> unpack(framing.compression(), cut),
                "%s cut at %d of %d",
                framing.compression(),
                length,
                two.length)
            .isInstanceOf(DataException.class)
            .hasMessageContaining("truncated");
      }
    }
  }

  @Test
  public void aChangedByteIsAnErrorOrHarmlessWhereThereIsAChecksum() throws IOException {
    byte[] text = text(30);
    for (Framing framing : FRAMINGS) {
      byte[] whole = pack(framing.encoder(), text);
      int noticed = 0;
      for (int at = 0; at < whole.length; at++) {
        byte[] damaged = whole.clone();
        damaged[at] ^= 0x15;
        try {
          byte[] read = unpack(framing.compression(), damaged);
          assertThat(!framing.hasChecksum() || Arrays.equals(read, text))
              .as("%s changed at %d", framing.compression(), at)
              .isTrue();
        } catch (DataException e) {
          noticed++;
        }
      }
      assertThat(noticed).isPositive();
    }
  }

  @Test
  public void aFileSystemErrorIsNotCalledDamage() throws IOException {
    IOException lost = new IOException("connection lost");
    for (Compression compression : EnumSet.complementOf(EnumSet.of(Compression.NONE))) {
      InputStream failing =
          new InputStream() {
            @Override
            public int read() throws IOException {
              throw lost;
            }
          };
      InputStream head = new ByteArrayInputStream(pack(compression::compress, text(30)), 0, 40);
      try (InputStream in = compression.decompress(new SequenceInputStream(head, failing))) {
        assertThatThrownBy(in::readAllBytes).isSameAs(lost);
      }
    }
  }

  @Test
  public void hadoopAgreesInBothDirections() throws IOException {
    byte[] text = text(60_000);
    Map<Compression, Class<? extends CompressionCodec>> codecs =
        Map.of(
            Compression.GZIP, GzipCodec.class,
            Compression.BZIP2, BZip2Codec.class,
            Compression.SNAPPY, SnappyCodec.class,
            Compression.LZ4, Lz4Codec.class);
    for (Compression compression : codecs.keySet()) {
      CompressionCodec hadoop =
          ReflectionUtils.newInstance(codecs.get(compression), new Configuration(false));
      assertThat(unpack(compression, pack(hadoop::createOutputStream, text))).isEqualTo(text);
      byte[] ours = pack(compression::compress, text);
      try (InputStream in = hadoop.createInputStream(new ByteArrayInputStream(ours))) {
        assertThat(in.readAllBytes()).isEqualTo(text);
      }
    }
  }

  @Test
  public void aLongArchiveIsReadAheadWithTheSameBytesAndFaults() throws IOException {
    byte[] plain = new byte[6 << 20];
    new Random(1).nextBytes(plain);
    byte[] packed = pack(Compression.ZSTD::compress, plain);
    assertThat(Arrays.mismatch(unpack(Compression.ZSTD, packed), plain)).isNegative();

    try (InputStream cut =
        Compression.ZSTD.decompress(new ByteArrayInputStream(packed, 0, 5 << 20))) {
      assertThat(cut.readNBytes(4_500_000)).hasSize(4_500_000);
      assertThatThrownBy(cut::readAllBytes).hasMessageContaining("truncated");
    }
    try (InputStream left = Compression.ZSTD.decompress(new ByteArrayInputStream(packed))) {
      left.readNBytes(3 << 20);
      assertThat(isDecompressing()).isTrue();
    }
    assertThat(isDecompressing()).isFalse();
  }

  private static boolean isDecompressing() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().equals("inlay-decompress"));
  }

  private static OutputStream lz4Frame(OutputStream out) throws IOException {
    return new LZ4FrameOutputStream(
        out,
        LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
        LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE,
        LZ4FrameOutputStream.FLG.Bits.CONTENT_CHECKSUM);
  }

  private static byte[] text(int lines) {
    return new Random(lines)
        .ints(lines, 0, 1000)
        .mapToObj(n -> "row," + n + "\n")
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }

  private static byte[] join(byte[] first, byte[] second) {
    byte[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }

  private static byte[] pack(Encoder encoder, byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = encoder.wrap(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  private static byte[] unpack(Compression compression, byte[] packed) throws IOException {
    try (InputStream in = compression.decompress(new ByteArrayInputStream(packed))) {
      return in.readAllBytes();
    }
  }
}
