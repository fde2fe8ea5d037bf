package dev.inlay.input.internal.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Words;
import dev.inlay.internal.value.Utf8Check;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The valid UTF-8 of one field after another: in the record's own bytes wherever it can be. */
public final class FieldText {
  private final Tokenizer tokenizer;
  private final Encoding encoding;
  private final ByteSink scratch = new ByteSink();
  private byte[] bytes = {};
  private int from;
  private int to;

  public FieldText(Tokenizer tokenizer) {
    this.tokenizer = tokenizer;
    this.encoding = tokenizer.lines.encoding();
  }

  /** Lets go of the fields that have been loaded, which are good until this is called. */
  public void startRecord() {
    scratch.clear();
  }

  /** Loads a field's bytes as the file has them, with their padding but without escapes. */
  public void loadStored(Fields fields, int field) {
    unescape(fields, field);
    if (fields.untrimmed.length > 0 && !fields.isAbsent(field)) {
      from = fields.untrimmed[2 * field];
      to = fields.untrimmed[2 * field + 1];
    }
    if (encoding.isTranscoded()) {
      ByteBuffer stored = encoding.charset().encode(toString());
      int start = scratch.size();
      // UTF-16 would start each field with a byte order mark.
      int mark =
          encoding.charset().equals(StandardCharsets.UTF_16) ? Math.min(2, stored.limit()) : 0;
      stored.get(mark, scratch.reserve(stored.limit()), start, stored.limit() - mark);
      scratch.setSize(start + stored.limit() - mark);
      pointToScratch(start);
    }
  }

  private void unescape(Fields fields, int field) {
    bytes = fields.bytes;
    from = fields.starts[field];
    to = fields.ends[field];
    if (fields.isEscaped(field)) {
      int start = scratch.size();
      tokenizer.unescape(fields, field, scratch);
      pointToScratch(start);
    }
  }

  /** Loads a field, or returns false if it is not text in the file's charset. */
  public boolean load(Fields fields, int field) {
    unescape(fields, field);
    if (fields.ascii || (encoding.showsAscii() && Words.isAscii(bytes, from, to))) {
      return true;
    }
    if (!encoding.isSingleByte()) {
      return Utf8Check.isValid(bytes, from, to - from);
    }
    int start = scratch.size();
    boolean mapped = encoding.appendUtf8(bytes, from, to, scratch);
    pointToScratch(start);
    return mapped;
  }

  private void pointToScratch(int start) {
    bytes = scratch.array();
    from = start;
    to = scratch.size();
  }

  public byte[] bytes() {
    return bytes;
  }

  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  @Override
  public String toString() {
    return new String(bytes, from, to - from, UTF_8);
  }
}
