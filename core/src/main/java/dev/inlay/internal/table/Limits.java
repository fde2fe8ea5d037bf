package dev.inlay.internal.table;

/** The most rows and bytes in a file. {@code Long.MAX_VALUE} is no limit. */
public record Limits(long rows, long bytes) {
  public static final Limits NONE = new Limits(Long.MAX_VALUE, Long.MAX_VALUE);

  public boolean isNone() {
    return rows == Long.MAX_VALUE && bytes == Long.MAX_VALUE;
  }

  /** These, unless neither is set. */
  public Limits or(Limits otherwise) {
    return isNone() ? otherwise : this;
  }
}
