package dev.inlay.input.internal.reader;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.internal.memory.HeapShortage;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;

/** The one place where a failure gains the name of its file. */
public final class FileErrors {
  /** Work on a file. */
  public interface Action<T> {
    T run() throws IOException;
  }

  private FileErrors() {}

  /** Does the work, and puts the file's name into any failure. */
  public static <T> T naming(InputFile file, Action<T> action) throws IOException {
    try {
      return action.run();
    } catch (BadRecordException e) {
      // Before the first row there is no record to set aside.
      throw new DataException(file + ": " + e.getMessage(), e);
    } catch (HeapShortage e) {
      throw e.in(file);
    } catch (IOException | RuntimeException e) {
      throw named(file, e);
    }
  }

  /** What to throw for a failure. A {@link UsageException} is thrown from here. */
  public static IOException named(InputFile file, Exception failure) {
    if (failure instanceof UncheckedIOException unchecked) {
      return named(file, requireNonNull(unchecked.getCause()));
    }
    if (failure instanceof ReplanException || failure instanceof InterruptedIOException) {
      return (IOException) failure;
    }
    boolean expected = failure instanceof IOException || failure instanceof UsageException;
    String said = expected && failure.getMessage() != null ? failure.getMessage() : "" + failure;
    // A file system's own message may hold the whole URI, password and all.
    said = said.replace(file.path().toString(), file.toString());
    String message = said.contains(file.toString()) ? said : file + ": " + said;
    if (failure instanceof UsageException) {
      throw new UsageException(message, failure);
    }
    return failure instanceof IOException && !(failure instanceof DataException)
        ? new IOException(message, failure)
        : new DataException(message, failure);
  }
}
