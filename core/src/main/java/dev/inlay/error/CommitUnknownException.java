package dev.inlay.error;

import java.io.IOException;

/**
 * The file system failed during a commit, and the write may have landed. Nothing that the output
 * could need was deleted. Look before running it again: a second append would double the rows.
 */
public class CommitUnknownException extends IOException {
  private static final long serialVersionUID = 1;

  /** Takes a message that names the output, and the file system's failure. */
  public CommitUnknownException(String message, Throwable cause) {
    super(message, cause);
  }
}
