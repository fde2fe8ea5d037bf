package dev.inlay.input.internal.rejects;

import dev.inlay.input.internal.rows.PartReader;
import dev.inlay.input.spi.BadRecordException;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Base64;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * A bad record.
 *
 * @param record its number among the data records, from 1
 * @param offset its first byte, or -1
 * @param bytes the record as it is stored, in Base64
 * @param head likewise what precedes the file's records; null if an earlier reject has it
 */
public record Reject(
    String file,
    long record,
    int field,
    String raw,
    String message,
    long offset,
    String bytes,
    @Nullable String head) {
  /** A reader's latest record, numbered from the start of its part. */
  public static Reject of(BadRecordException fault, PartReader source) throws IOException {
    Base64.Encoder base64 = Base64.getEncoder();
    return new Reject(
        source.file().toString(),
        source.records(),
        fault.field(),
        source.recordText(),
        String.valueOf(fault.getMessage()),
        source.recordOffset(),
        base64.encodeToString(source.recordBytes()),
        source.isFirstReject() ? base64.encodeToString(source.headBytes()) : null);
  }

  static Reject read(DataInput in) throws IOException {
    return new Reject(
        Text.readString(in),
        in.readLong(),
        in.readInt(),
        Text.readString(in),
        Text.readString(in),
        in.readLong(),
        Text.readString(in),
        in.readBoolean() ? Text.readString(in) : null);
  }

  void write(DataOutput out) throws IOException {
    Text.writeString(out, file);
    out.writeLong(record);
    out.writeInt(field);
    Text.writeString(out, raw);
    Text.writeString(out, message);
    out.writeLong(offset);
    Text.writeString(out, bytes);
    out.writeBoolean(head != null);
    if (head != null) {
      Text.writeString(out, head);
    }
  }

  /**
   * The same record, numbered as if this many more came before it. Only its file's first keeps the
   * head.
   */
  Reject after(long records, boolean first) {
    return new Reject(
        file, record + records, field, raw, message, offset, bytes, first ? head : null);
  }
}
