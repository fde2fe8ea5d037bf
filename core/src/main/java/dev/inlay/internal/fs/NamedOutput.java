package dev.inlay.internal.fs;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.hadoop.fs.FSError;
import org.jspecify.annotations.Nullable;

/**
 * A stream whose failures name its file. For a full disk the JDK says only "No space left on
 * device", and Hadoop's local file system throws an Error, which no clean-up expects.
 */
public final class NamedOutput extends OutputStream {
  /** Creates the file. */
  public interface Opener {
    OutputStream open() throws IOException;
  }

  private static volatile @Nullable String latestFailure;

  private final String file;
  private final String advice;
  private final OutputStream out;

  /** Takes the file's name as messages are to give it. */
  public NamedOutput(String file, Opener opener) throws IOException {
    this(file, "", opener);
  }

  private NamedOutput(String file, String advice, Opener opener) throws IOException {
    this.file = file;
    this.advice = advice;
    try {
      out = opener.open();
    } catch (IOException | FSError e) {
      throw failure(file, advice, e);
    }
  }

  /** Writes a file in a task's local folder. */
  public static OutputStream temporary(Path file) throws IOException {
    return new NamedOutput(
        file.toString(),
        " Make room there, or name another temporary folder with -D hadoop.tmp.dir=DIR.",
        () -> new FileOutputStream(file.toFile()));
  }

  /**
   * The latest write that failed in this process. Hadoop's local runner tells nobody why a task
   * could not close or commit its output.
   */
  public static @Nullable String latestFailure() {
    return latestFailure;
  }

  /** What to throw when a file could not be written. */
  public static IOException failure(String file, Throwable thrown) {
    return failure(file, "", thrown);
  }

  private static IOException failure(String file, String advice, Throwable thrown) {
    Throwable cause =
        thrown instanceof FSError ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown;
    String reason =
        cause instanceof FileSystemException fault ? fault.getReason() : cause.getMessage();
    IOException failure =
        cause instanceof IOException named && (reason == null || reason.contains(file))
            ? named
            : new IOException(file + " cannot be written: " + reason + "." + advice, thrown);
    latestFailure = failure.getMessage();
    return failure;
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
      throw failure(file, advice, e);
    }
  }

  @Override
  public void flush() throws IOException {
    try {
      out.flush();
    } catch (IOException | FSError e) {
      throw failure(file, advice, e);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      out.close();
    } catch (IOException | FSError e) {
      throw failure(file, advice, e);
    }
  }
}
