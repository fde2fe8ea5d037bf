package dev.inlay.input.avro.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.reader.HybridCalendar;
import dev.inlay.input.spi.FileContent;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Varints;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The header and blocks of a container file. Avro's own reader is not used, because it takes some
 * cut files for whole ones and allocates whatever size a damaged block claims.
 */
final class Container implements Closeable {
  private static final byte[] MAGIC = {'O', 'b', 'j', 1};
  private static final int MARKER_BYTES = 16;
  private static final int LONGEST_HEADER = 64 << 20;

  private final FileContent in;
  private final byte[] buffer = new byte[64 << 10];
  private final ByteSink stored = new ByteSink();
  private final ByteSink plain = new ByteSink();
  private final byte[] marker;
  private final Map<String, String> sparkNotes = new HashMap<>();
  private String schemaJson = "";
  private Codec codec = Codec.NULL;
  private long bufferStart;
  private int position;
  private int limit;

  /** Opens a file and reads to its first block. */
  Container(InputFile file, Configuration conf) throws IOException {
    in = file.content(conf);
    try {
      if (!Arrays.equals(next(MAGIC.length).toArray(), MAGIC)) {
        throw new DataException(
            "This is no Avro container file. Name its format with InputBuilder.format().");
      }
      readMetadata();
      marker = next(MARKER_BYTES).toArray();
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  private void readMetadata() throws IOException {
    for (long count = nextLong(); count != 0; count = nextLong()) {
      if (count < 0) {
        nextLong();
      }
      for (long i = Math.abs(count); i > 0; i--) {
        String key = nextHeaderText();
        String value = nextHeaderText();
        if (key.equals("avro.schema")) {
          schemaJson = value;
        } else if (key.equals("avro.codec")) {
          codec = Codec.named(value);
        } else if (key.startsWith("org.apache.spark.")) {
          sparkNotes.put(key, value);
        }
      }
    }
  }

  private String nextHeaderText() throws IOException {
    long length = nextLong();
    if (length < 0 || length > LONGEST_HEADER - offset()) {
      throw Block.damaged("its header claims more than 64 MiB");
    }
    return new String(next((int) length).array(), 0, (int) length, UTF_8);
  }

  String schemaJson() {
    return schemaJson;
  }

  @Nullable HybridCalendar calendar() {
    return HybridCalendar.of(sparkNotes, /* int96= */ false);
  }

  Codec codec() {
    return codec;
  }

  boolean seekable() {
    return in.seekable();
  }

  /** Where the marker before the next block starts. */
  long markerOffset() {
    return offset() - MARKER_BYTES;
  }

  /** Moves past the first marker that starts in a range, or returns false if there is none. */
  boolean findMarker(long start, long end) throws IOException {
    if (start <= markerOffset()) {
      return true;
    }
    for (bufferStart = start; bufferStart < end; bufferStart += limit - MARKER_BYTES + 1) {
      limit = in.readUpTo(bufferStart, buffer, 0, buffer.length);
      for (int at = 0; at + MARKER_BYTES <= limit && bufferStart + at < end; at++) {
        if (buffer[at] == marker[0]
            && Arrays.equals(buffer, at, at + MARKER_BYTES, marker, 0, MARKER_BYTES)) {
          position = at + MARKER_BYTES;
          return true;
        }
      }
      if (limit < buffer.length) {
        break;
      }
    }
    return false;
  }

  /** Reads the next block, and returns the number of its records; or -1 at the end of the file. */
  long nextBlock(Block block, int largest) throws IOException {
    if (!fill()) {
      return -1;
    }
    long start = offset();
    long records = nextLong();
    long size = nextLong();
    if (records < 0 || records > Integer.MAX_VALUE || size < 0) {
      throw Block.damaged("the block at byte " + start + " has no valid size");
    }
    if (size > in.length() - offset()) {
      throw FileContent.truncated("it ends inside the block at byte " + start);
    }
    if (size > largest) {
      throw Codec.tooLarge(largest);
    }
    Codec.claim(size, 0);
    byte[] bytes = next((int) size + MARKER_BYTES).array();
    if (!Arrays.equals(bytes, (int) size, stored.size(), marker, 0, MARKER_BYTES)) {
      throw Block.damaged("no sync marker follows the block at byte " + start);
    }
    stored.setSize((int) size);
    block.reset(codec.expand(stored, plain, largest));
    return records;
  }

  private long offset() {
    return bufferStart + position;
  }

  private boolean fill() throws IOException {
    if (position == limit) {
      bufferStart += limit;
      position = 0;
      limit = in.readUpTo(bufferStart, buffer, 0, buffer.length);
    }
    return position < limit;
  }

  private void requireMore() throws IOException {
    if (!fill()) {
      throw FileContent.truncated("it ends at byte " + offset() + ", before a sync marker");
    }
  }

  /** Grows only as bytes arrive, so a false length allocates nothing. */
  private ByteSink next(int count) throws IOException {
    stored.clear();
    while (stored.size() < count) {
      requireMore();
      int step = Math.min(count - stored.size(), limit - position);
      stored.put(buffer, position, step);
      position += step;
    }
    return stored;
  }

  private long nextLong() throws IOException {
    long unsigned = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      requireMore();
      byte next = buffer[position++];
      unsigned |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return Varints.unzigzag(unsigned);
      }
    }
    throw Block.damaged("the number before byte " + offset() + " has no end");
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
