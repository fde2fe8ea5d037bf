package dev.inlay.input.text.internal.record;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** The text of a file that is compressed, or whose charset has to be turned into UTF-8. */
final class DecodedInput implements ByteInput {
  private final TextFile file;
  private final StreamInput text;
  private @Nullable FSDataInputStream stored;
  private long storedPosition;

  DecodedInput(TextFile file) throws IOException {
    this.file = file;
    this.text = new StreamInput(this::open);
  }

  private InputStream open() throws IOException {
    stored = file.file().open(file.conf());
    InputStream uncompressed = file.compression().decompress(stored);
    Encoding encoding = file.lines().encoding();
    return encoding.isTranscoded()
        ? new Utf8Stream(uncompressed, encoding.charset())
        : uncompressed;
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) throws IOException {
    int count = text.read(position, into, offset, length);
    storedPosition = count < 0 || stored == null ? file.file().length() : stored.getPos();
    return count;
  }

  @Override
  public long storedBefore(long position) {
    return storedPosition;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
