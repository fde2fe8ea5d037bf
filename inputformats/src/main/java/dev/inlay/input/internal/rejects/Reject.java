package dev.inlay.input.internal.rejects;

import dev.inlay.input.internal.rows.PartReader;
import dev.inlay.input.spi.BadRecordException;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;

/**
 * A bad record.
 *
 * @param record its number among the data records, from 1
 * @param offset its first byte, or -1
 */
public record Reject(String file, long record, int field, String raw, String message, long offset) {
  /** A reader's latest record, numbered from the start of its part. */
  public static Reject of(BadRecordException fault, PartReader source) {
    return new Reject(
        source.file().toString(),
        source.records(),
        fault.field(),
        source.recordText(),
        String.valueOf(fault.getMessage()),
        source.recordOffset());
  }

  static Reject read(DataInput in) throws IOException {
    return new Reject(
        Text.readString(in),
        in.readLong(),
        in.readInt(),
        Text.readString(in),
        Text.readString(in),
        in.readLong());
  }

  void write(DataOutput out) throws IOException {
    Text.writeString(out, file);
    out.writeLong(record);
    out.writeInt(field);
    Text.writeString(out, raw);
    Text.writeString(out, message);
    out.writeLong(offset);
  }

  /** The same record, numbered as if this many more came before it. */
  Reject after(long records) {
    return new Reject(file, record + records, field, raw, message, offset);
  }
}
