package dev.inlay.input.internal.lines;

import dev.inlay.input.spi.FileContent;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The text of a file that is compressed, or whose charset has to be turned into UTF-8. */
final class DecodedInput implements ByteInput {
  private final TextFile file;
  private final StreamInput text;
  private @Nullable FileContent content;
  private long storedPosition;

  private final @Nullable Footer footer;

  DecodedInput(TextFile file, @Nullable Footer footer) throws IOException {
    this.footer = footer;
    this.file = file;
    this.text = new StreamInput(this::open);
  }

  private InputStream open() throws IOException {
    content = file.file().content(file.conf());
    Encoding encoding = file.lines().encoding();
    InputStream all =
        encoding.isTranscoded() ? new Utf8Stream(content, encoding.charset()) : content;
    return footer == null ? all : footer.hideIn(all);
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) throws IOException {
    int count = text.read(position, into, offset, length);
    storedPosition = count < 0 || content == null ? file.file().length() : content.storedPosition();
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
