package dev.inlay.internal.fs;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.util.Objects;
import org.apache.hadoop.fs.FSError;

/**
 * A stream whose failures name its file. For a full disk the JDK says only "No space left on
 * device", and Hadoop's local file system throws an Error, which no clean-up expects.
 */
public final class NamedOutput extends OutputStream {
  /** Creates the file. */
  public interface Opener {
    OutputStream open() throws IOException;
  }

  private final String file;
  private final OutputStream out;

  /** Takes the file's name as messages are to give it. */
  public NamedOutput(String file, Opener opener) throws IOException {
    this.file = file;
    try {
      out = opener.open();
    } catch (IOException | FSError e) {
      throw failure(file, e);
    }
  }

  /** What to throw when a file could not be written. */
  public static IOException failure(String file, Throwable thrown) {
    Throwable cause =
        thrown instanceof FSError ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown;
    String reason =
        cause instanceof FileSystemException fault ? fault.getReason() : cause.getMessage();
    if (cause instanceof IOException named && (reason == null || reason.contains(file))) {
      return named;
    }
    return new IOException(file + " cannot be written: " + reason + ".", thrown);
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      out.write(bytes, offset, length);
    } catch (IOException | FSError e) {
      throw failure(file, e);
    }
  }

  @Override
  public void flush() throws IOException {
    try {
      out.flush();
    } catch (IOException | FSError e) {
      throw failure(file, e);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      out.close();
    } catch (IOException | FSError e) {
      throw failure(file, e);
    }
  }
}
