package dev.inlay.output.parquet.internal;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.inlay.internal.codec.Wire;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/**
 * A schema as Arrow notes it in a footer. Parquet itself has no way to mark a duration, or an array
 * of one size.
 */
final class ArrowSchema {
  static final String KEY = "ARROW:schema";

  private static final int CONTINUATION_MARKER = -1;
  private static final int DECIMAL128_DIGITS = 38;

  private final FlatBufferBuilder out = new FlatBufferBuilder();

  /** A member of Arrow's union of types, and where its table is. */
  private record Described(byte tag, int table) {}

  private ArrowSchema() {}

  /** An IPC message in Base64. */
  static String of(Schema schema, Map<String, String> notes) {
    ArrowSchema arrow = new ArrowSchema();
    FlatBufferBuilder out = arrow.out;
    int fields = arrow.fields(schema.columns());
    int header =
        org.apache.arrow.flatbuf.Schema.createSchema(
            out, Endianness.Little, fields, notes.isEmpty() ? 0 : arrow.notes(notes), 0);
    out.finish(Message.createMessage(out, MetadataVersion.V5, MessageHeader.Schema, header, 0, 0));
    byte[] message = out.sizedByteArray();
    int padded = (message.length + Long.BYTES - 1) & -Long.BYTES;
    ByteBuffer framed =
        ByteBuffer.allocate(2 * Integer.BYTES + padded).order(ByteOrder.LITTLE_ENDIAN);
    framed.putInt(CONTINUATION_MARKER).putInt(padded).put(message);
    return Base64.getEncoder().encodeToString(framed.array());
  }

  /** Reads what {@link #of} or any Arrow library wrote. Damage shows as a runtime exception. */
  static org.apache.arrow.flatbuf.Schema parse(String note) {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(note));
    bytes.position(bytes.getInt(0) == CONTINUATION_MARKER ? 2 * Integer.BYTES : Integer.BYTES);
    org.apache.arrow.flatbuf.Schema schema = new org.apache.arrow.flatbuf.Schema();
    Message.getRootAsMessage(bytes).header(schema);
    return schema;
  }

  /**
   * astropy fails on a list of a fixed size inside another, so only arrays of one axis are noted
   * so.
   */
  static boolean hasFixedSize(Column column) {
    return column.shape().size() == 1;
  }

  private int notes(Map<String, String> notes) {
    int[] pairs =
        notes.entrySet().stream()
            .mapToInt(
                note ->
                    KeyValue.createKeyValue(
                        out, out.createString(note.getKey()), out.createString(note.getValue())))
            .toArray();
    return org.apache.arrow.flatbuf.Schema.createCustomMetadataVector(out, pairs);
  }

  private int fields(List<Column> columns) {
    return Field.createChildrenVector(out, columns.stream().mapToInt(this::field).toArray());
  }

  private int field(Column column) {
    int name = out.createString(column.name());
    int children = fields(ParquetTypes.children(column));
    Described type = describe(column);
    return Field.createField(out, name, column.nullable(), type.tag, type.table, 0, children, 0);
  }

  private Described describe(Column column) {
    var type = column.type();
    short unit =
        switch (type.resolution()) {
          case MILLIS -> TimeUnit.MILLISECOND;
          case MICROS -> TimeUnit.MICROSECOND;
          case NANOS -> TimeUnit.NANOSECOND;
        };
    return switch (type.kind()) {
      case NULL -> plain(Type.Null);
      case BOOLEAN -> plain(Type.Bool);
      case BYTE, UBYTE -> integer(Byte.SIZE, type.kind() == Kind.BYTE);
      case SHORT, USHORT -> integer(Short.SIZE, type.kind() == Kind.SHORT);
      case INT, UINT -> integer(Integer.SIZE, type.kind() == Kind.INT);
      case LONG, ULONG -> integer(Long.SIZE, type.kind() == Kind.LONG);
      case FLOAT ->
          new Described(
              Type.FloatingPoint, FloatingPoint.createFloatingPoint(out, Precision.SINGLE));
      case DOUBLE ->
          new Described(
              Type.FloatingPoint, FloatingPoint.createFloatingPoint(out, Precision.DOUBLE));
      case DECIMAL -> {
        int bits = type.precision() > DECIMAL128_DIGITS ? 256 : 128;
        yield new Described(
            Type.Decimal, Decimal.createDecimal(out, type.precision(), type.scale(), bits));
      }
      case STRING, ENUM, JSON -> plain(Type.Utf8);
      case BYTES -> plain(Type.Binary);
      case UUID ->
          new Described(
              Type.FixedSizeBinary, FixedSizeBinary.createFixedSizeBinary(out, Wire.UUID_BYTES));
      case DATE ->
          new Described(Type.Date, org.apache.arrow.flatbuf.Date.createDate(out, DateUnit.DAY));
      case TIME ->
          new Described(
              Type.Time,
              Time.createTime(out, unit, unit == TimeUnit.MILLISECOND ? Integer.SIZE : Long.SIZE));
      case TIMESTAMP, TIMESTAMPTZ -> {
        int zone = type.kind() == Kind.TIMESTAMPTZ ? out.createString("UTC") : 0;
        yield new Described(Type.Timestamp, Timestamp.createTimestamp(out, unit, zone));
      }
      case DURATION ->
          new Described(Type.Duration, org.apache.arrow.flatbuf.Duration.createDuration(out, unit));
      case LIST ->
          !hasFixedSize(column)
              ? plain(Type.List)
              : new Described(
                  Type.FixedSizeList,
                  FixedSizeList.createFixedSizeList(out, column.shape().get(0)));
      case STRUCT -> plain(Type.Struct_);
      case MAP -> plain(Type.Map);
    };
  }

  private Described integer(int bits, boolean signed) {
    return new Described(Type.Int, Int.createInt(out, bits, signed));
  }

  /** A type whose table has no fields, or only defaults. */
  private Described plain(byte tag) {
    out.startTable(0);
    return new Described(tag, out.endTable());
  }
}
