package dev.inlay.error;

import org.jspecify.annotations.Nullable;

/**
 * Another writer got in the way of a commit, and this write changed nothing. Running it again
 * starts from what that writer left.
 */
public class CommitConflictException extends DataException {
  private static final long serialVersionUID = 1;

  /** Takes a message that names the output, and says what happened to it. */
  public CommitConflictException(String message) {
    super(message);
  }

  /** As {@link #CommitConflictException(String)}, keeping the cause. */
  public CommitConflictException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
