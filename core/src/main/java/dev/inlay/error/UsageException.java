package dev.inlay.error;

import org.jspecify.annotations.Nullable;

/**
 * The call was wrong: an unknown column, a malformed option, options that contradict each other.
 */
public class UsageException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Takes a message that says what was wrong and what would be right. */
  public UsageException(String message) {
    super(message);
  }

  /** As {@link #UsageException(String)}, keeping the cause. */
  public UsageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
