package dev.inlay.asset.internal.yaml;

import dev.inlay.error.UsageException;
import org.jspecify.annotations.Nullable;

/** A complaint that says where in a pipeline its cause is. */
public final class Located extends UsageException {
  private static final long serialVersionUID = 1;

  public Located(String place, String message, @Nullable Throwable cause) {
    super(place + ": " + message, cause);
  }

  /** The innermost place is the most exact, so one that is known stays. */
  public static Located at(String place, IllegalArgumentException complaint) {
    return complaint instanceof Located located
        ? located
        : new Located(place, String.valueOf(complaint.getMessage()), complaint);
  }
}
