package dev.inlay.input.internal.cells;

import dev.inlay.input.internal.lines.Encoding;
import dev.inlay.input.internal.lines.Fields;
import java.util.Arrays;

/** Applies {@link Nulls} to fields as they are written, before any escape is resolved. */
public final class NullMatcher {
  private final byte[][] words;
  private final boolean unlessQuoted;
  private final boolean emptyIsText;

  public NullMatcher(Nulls nulls, Encoding encoding) {
    this.words = nulls.words().stream().map(encoding::encode).toArray(byte[][]::new);
    this.unlessQuoted = nulls.unlessQuoted();
    this.emptyIsText = nulls.emptyIsText();
  }

  public boolean isNull(Fields fields, int field) {
    if (fields.isQuoted(field)) {
      return false;
    }
    int from = fields.start(field);
    int to = fields.end(field);
    for (byte[] word : words) {
      if (word.length == to - from
          && Arrays.equals(word, 0, word.length, fields.bytes(), from, to)) {
        return true;
      }
    }
    return (from == to && (!emptyIsText || fields.isAbsent(field))) || unlessQuoted;
  }
}
