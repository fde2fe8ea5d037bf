package dev.inlay.error;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The data cannot be read or written as asked. Running the same job again will not help, unless
 * this is a {@link CommitConflictException}.
 */
public class DataException extends IOException {
  private static final long serialVersionUID = 1;

  /** Takes a message that names the file, the place in it, and the option that would help. */
  public DataException(String message) {
    super(message);
  }

  /** As {@link #DataException(String)}, keeping the cause. */
  public DataException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
