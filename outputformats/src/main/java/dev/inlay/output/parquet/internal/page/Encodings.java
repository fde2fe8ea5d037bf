package dev.inlay.output.parquet.internal.page;

import dev.inlay.error.UsageException;

/** Which of Parquet's encodings a page of numbers may have, when a dictionary does not pay. */
public enum Encodings {
  /** Only what every reader has. */
  PLAIN,
  /** Also delta and byte-stream split, which some readers refuse or misread. */
  COMPACT;

  public static Encodings named(String name) {
    for (Encodings each : values()) {
      if (each.name().equalsIgnoreCase(name.strip())) {
        return each;
      }
    }
    throw new UsageException(
        "Parquet's encoding is plain or compact, not \"%s\". That of text is set with InputBuilder.charset()."
            .formatted(name));
  }
}
