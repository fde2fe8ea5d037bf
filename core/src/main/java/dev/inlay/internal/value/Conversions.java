package dev.inlay.internal.value;

import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import org.jspecify.annotations.Nullable;

/** Chooses how values of one type become values of another, where that loses nothing. */
public final class Conversions {

  /** Converts one value. It may borrow the source's bytes, and serves one thread at a time. */
  public interface Conversion {
    /** Returns false if the value does not fit. */
    boolean convert(Values from, int at, Values to, int position);
  }

  private Conversions() {}

  /** As {@link #between(Type, Type)}, for values that may be null. */
  public static @Nullable Conversion between(Column source, Column target) {
    return between(source, target, null);
  }

  /**
   * The same, but a timestamp that is too fine is cut, and {@code onCut} is told, unless that is
   * null.
   */
  public static @Nullable Conversion between(
      Column source, Column target, @Nullable Runnable onCut) {
    Conversion present = between(source.type(), target.type(), onCut);
    if (present == null) {
      return null;
    }
    boolean nullable = target.nullable();
    return (from, at, to, position) -> {
      if (from.isNull(at)) {
        to.setNull(position);
        return nullable;
      }
      // Text such as NA converts to null.
      return present.convert(from, at, to, position) && (nullable || !to.isNull(position));
    };
  }

  /** The conversion of values that are not null; or null if these types have none. */
  public static @Nullable Conversion between(Type source, Type target) {
    return between(source, target, null);
  }

  private static @Nullable Conversion between(Type source, Type target, @Nullable Runnable onCut) {
    Kind kind = source.kind();
    if (source.equals(target)
        || (source.storage() == Storage.BYTES && kind != Kind.DECIMAL && target.equals(Type.BYTES))
        || (kind.isText() && target.equals(Type.STRING))) {
      return source.storage() == Storage.BYTES ? Conversions::borrow : Conversions::copy;
    }
    if (kind.isText()) {
      return parsing(target);
    }
    if (kind == Kind.NULL || target.kind() == Kind.NULL) {
      return (from, at, to, position) -> false;
    }
    if (kind == Kind.BYTES && target.kind() == Kind.STRING) {
      return (from, at, to, position) ->
          Utf8Check.isValid(from.bytesArray(at), from.bytesOffset(at), from.bytesLength(at))
              && borrow(from, at, to, position);
    }
    if (target.kind() == Kind.STRING || (kind.isNested() && target.kind() == Kind.JSON)) {
      return (from, at, to, position) -> set(ValueText.of(from, at), to, position);
    }
    if (kind.isNested() || target.kind().isNested()) {
      return kind != target.kind()
          ? null
          : kind == Kind.STRUCT
              ? struct(source.fields(), target.fields(), onCut)
              : list(source, target, onCut);
    }
    if (kind.isNumber() && target.kind().isNumber()) {
      return NumberConversions.between(source, target);
    }
    return temporal(source, target, onCut);
  }

  private static boolean copy(Values from, int at, Values to, int position) {
    to.copyValue(position, from, at);
    return true;
  }

  private static boolean borrow(Values from, int at, Values to, int position) {
    to.borrowBytes(position, from.bytesArray(at), from.bytesOffset(at), from.bytesLength(at));
    return true;
  }

  /** Sets a value if its column can hold it. */
  public static boolean set(@Nullable Object value, Values to, int position) {
    try {
      to.set(position, value);
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** Reads text as a cell of a CSV file is read. */
  private static Conversion parsing(Type target) {
    ValueParser parser = ValueParsers.of(target, Spelling.STANDARD);
    return (from, at, to, position) -> {
      int start = from.bytesOffset(at);
      return parser.parse(from.bytesArray(at), start, start + from.bytesLength(at), to, position);
    };
  }

  private static @Nullable Conversion temporal(Type source, Type target, @Nullable Runnable onCut) {
    // A timestamp in no zone is taken as UTC.
    boolean timestamps = isTimestamp(source) && isTimestamp(target);
    boolean dateAndTimestamp =
        (source.kind() == Kind.DATE && target.kind() == Kind.TIMESTAMP)
            || (source.kind() == Kind.TIMESTAMP && target.kind() == Kind.DATE);
    if (source.kind() != target.kind() && !dateAndTimestamp && !timestamps) {
      return null;
    }
    long before = Days.ticks(source);
    long after = Days.ticks(target);
    if (onCut != null && timestamps && before > after) {
      return (from, at, to, position) -> {
        to.setLong(position, Math.floorDiv(from.getLong(at), before / after));
        if (from.getLong(at) % (before / after) != 0) {
          onCut.run();
        }
        return true;
      };
    }

    return NumberConversions.rescale(
        Math.max(1, after / before), Math.max(1, before / after), target);
  }

  private static boolean isTimestamp(Type type) {
    return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMPTZ;
  }

  private static @Nullable Conversion list(Type source, Type target, @Nullable Runnable onCut) {
    Conversion element = between(source.element(), target.element(), onCut);
    if (element == null) {
      return null;
    }
    return (from, at, to, position) -> {
      ValueList elements = from.getList(at);
      ValueList converted = to.startList(position);
      for (int i = 0; i < elements.size(); i++) {
        if (!element.convert(elements, i, converted, converted.add())) {
          return false;
        }
      }
      return true;
    };
  }

  private static @Nullable Conversion struct(
      Schema source, Schema target, @Nullable Runnable onCut) {
    if (source.size() != target.size() || !source.names().containsAll(target.names())) {
      return null;
    }
    int[] origins = source.positions(target.names());
    Conversion[] fields = new Conversion[origins.length];
    for (int i = 0; i < fields.length; i++) {
      Conversion field = between(source.column(origins[i]), target.column(i), onCut);
      if (field == null) {
        return null;
      }
      fields[i] = field;
    }
    return (from, at, to, position) -> {
      Tuple struct = from.getStruct(at);
      Tuple converted = to.startStruct(position);
      for (int i = 0; i < fields.length; i++) {
        if (!fields[i].convert(struct, origins[i], converted, i)) {
          return false;
        }
      }
      return true;
    };
  }
}
