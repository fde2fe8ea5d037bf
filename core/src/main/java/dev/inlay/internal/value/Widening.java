package dev.inlay.internal.value;

import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest type that holds the values of two others. */
final class Widening {
  private static final List<Type> INTEGERS_BY_WIDTH =
      List.of(
          Type.UBYTE,
          Type.BYTE,
          Type.USHORT,
          Type.SHORT,
          Type.UINT,
          Type.INT,
          Type.ULONG,
          Type.LONG);
  private static final int FLOAT_EXACT_BITS = 24;
  private static final int DOUBLE_EXACT_BITS = 53;

  private Widening() {}

  static @Nullable Type of(Type a, Type b) {
    if (a.equals(b) || b.kind() == Kind.NULL) {
      return a;
    }
    if (a.kind() == Kind.NULL) {
      return b;
    }
    Type wider = a.kind() == b.kind() ? ofOneKind(a, b) : ofTwoKinds(a, b);
    return wider != null || a.kind() == b.kind() ? wider : ofTwoKinds(b, a);
  }

  private static @Nullable Type ofOneKind(Type a, Type b) {
    return switch (a.kind()) {
      case BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT, ULONG -> a;
      case NULL, BOOLEAN, FLOAT, DOUBLE, STRING, JSON, BYTES, UUID, DATE -> a;
      case DECIMAL -> decimal(a, b);
      case TIME, TIMESTAMP, TIMESTAMPTZ, DURATION ->
          a.resolution().perSecond() > b.resolution().perSecond() ? a : b;
      case ENUM ->
          Type.enumOf(
              Stream.concat(a.symbols().stream(), b.symbols().stream()).distinct().toList());
      case LIST -> {
        Column element = column(a.element(), b.element());
        yield element == null ? null : Type.list(element.type(), element.nullable());
      }
      case MAP -> {
        Schema entry = fields(a.element().type().fields(), b.element().type().fields());
        yield entry == null
            ? null
            : Type.map(entry.column(0).type(), entry.column(1).type(), entry.column(1).nullable());
      }
      case STRUCT -> {
        Schema fields = fields(a.fields(), b.fields());
        yield fields == null ? null : Type.struct(fields);
      }
    };
  }

  private static @Nullable Type ofTwoKinds(Type a, Type b) {
    if (a.kind().isInteger()) {
      return integerAnd(a, b);
    }
    if (a.kind().isText() && b.kind().isText()) {
      return Type.STRING;
    }
    boolean secondHoldsFirst =
        (a.kind() == Kind.FLOAT && b.kind() == Kind.DOUBLE)
            || (a.kind() == Kind.DATE && b.kind() == Kind.TIMESTAMP)
            || (a.kind().isText() && b.kind() == Kind.BYTES);
    return secondHoldsFirst ? b : null;
  }

  private static @Nullable Type integerAnd(Type integer, Type other) {
    if (other.kind().isInteger()) {
      return INTEGERS_BY_WIDTH.stream()
          .filter(wide -> holds(wide, integer) && holds(wide, other))
          .findFirst()
          .orElseGet(() -> asDecimal(Type.ULONG));
    }
    if (other.storage() == Storage.DOUBLE) {
      int bits = magnitudeBits(integer);
      return bits <= FLOAT_EXACT_BITS ? other : bits <= DOUBLE_EXACT_BITS ? Type.DOUBLE : null;
    }
    return other.kind() == Kind.DECIMAL ? decimal(asDecimal(integer), other) : null;
  }

  private static boolean holds(Type wide, Type narrow) {
    return magnitudeBits(wide) >= magnitudeBits(narrow) && (signed(wide) || !signed(narrow));
  }

  private static boolean signed(Type integer) {
    return magnitudeBits(integer) % Byte.SIZE != 0;
  }

  private static int magnitudeBits(Type integer) {
    return integer.kind() == Kind.ULONG
        ? Long.SIZE
        : Long.bitCount(LongRange.of(integer).greatest());
  }

  private static Type asDecimal(Type integer) {
    return Type.decimal((int) Math.ceil(magnitudeBits(integer) * Math.log10(2)), 0);
  }

  private static @Nullable Type decimal(Type a, Type b) {
    int scale = Math.max(a.scale(), b.scale());
    int digits = Math.max(a.precision() - a.scale(), b.precision() - b.scale()) + scale;
    return digits > Type.MAX_DECIMAL_DIGITS ? null : Type.decimal(digits, scale);
  }

  private static @Nullable Column column(Column a, Column b) {
    Type type = of(a.type(), b.type());
    return type == null ? null : a.withType(type).withNullable(a.nullable() || b.nullable());
  }

  private static @Nullable Schema fields(Schema a, Schema b) {
    if (a.size() != b.size() || !b.names().containsAll(a.names())) {
      return null;
    }
    List<Column> fields = new ArrayList<>();
    for (Column field : a.columns()) {
      Column wider = column(field, b.column(field.name()));
      if (wider == null) {
        return null;
      }
      fields.add(wider);
    }
    return Schema.of(fields);
  }
}
