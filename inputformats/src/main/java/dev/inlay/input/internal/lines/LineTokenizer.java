package dev.inlay.input.internal.lines;

import dev.inlay.internal.codec.Words;

/** Takes each line as one field, with no quotes or escapes. */
public final class LineTokenizer extends Tokenizer {
  public LineTokenizer(Lines lines) {
    super(lines);
  }

  @Override
  int cut(byte[] bytes, int start, int limit, boolean last, Fields fields) {
    int plain = lines.skipPlain(bytes, start, limit);
    int end = lines.findEnd(bytes, plain, limit);
    fields.clear(bytes);
    fields.add(start, end, 0);
    fields.ascii = Words.isAscii(bytes, plain, end);
    return end < limit || last ? end : NEEDS_MORE;
  }
}
