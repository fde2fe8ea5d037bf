package dev.inlay.input.orc.internal;

import dev.inlay.internal.value.Conversions;
import dev.inlay.internal.value.Utf8Check;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.jspecify.annotations.Nullable;

/** Copies values from ORC's vectors into rows. */
final class OrcValues {
  private OrcValues() {}

  /** Returns what is wrong with the value, as the rest of a sentence, or null. */
  static @Nullable String copy(ColumnVector from, int row, Values into, int position) {
    int at = from.isRepeating ? 0 : row;
    if (!from.noNulls && from.isNull[at]) {
      into.setNull(position);
      return into.column(position).nullable() ? null : "has a map with a null key.";
    }
    if (from instanceof LongColumnVector whole) {
      into.setLong(position, whole.vector[at]);
    } else if (from instanceof DoubleColumnVector real) {
      into.setDouble(position, real.vector[at]);
    } else if (from instanceof BytesColumnVector bytes) {
      return copyBytes(bytes, at, into, position);
    } else if (from instanceof TimestampColumnVector moments) {
      return copyMoment(moments, at, into, position);
    } else if (from instanceof DecimalColumnVector decimals) {
      return Conversions.set(decimals.vector[at].getHiveDecimal().bigDecimalValue(), into, position)
          ? null
          : "has a number that its own type cannot hold.";
    } else {
      return copyNested(from, at, into, position);
    }
    return null;
  }

  private static @Nullable String copyBytes(
      BytesColumnVector from, int at, Values into, int position) {
    byte[] bytes = from.length[at] == 0 ? new byte[0] : from.vector[at];
    int start = from.length[at] == 0 ? 0 : from.start[at];
    Objects.checkFromIndexSize(start, from.length[at], bytes.length);
    into.borrowBytes(position, bytes, start, from.length[at]);
    return into.column(position).type().kind() == Kind.BYTES
            || Utf8Check.isValid(bytes, start, from.length[at])
        ? null
        : "has text that is not UTF-8.";
  }

  private static @Nullable String copyMoment(
      TimestampColumnVector from, int at, Values into, int position) {
    Resolution tick = into.column(position).type().resolution();
    if (from.nanos[at] % tick.nanos() != 0) {
      return "has nanoseconds, which its first rows did not. Declare it with InputBuilder.type(), as with timestamp(ns).";
    }
    try {
      // Before 1970 Arrow writes negative nanoseconds, which the milliseconds hold too.
      long millis = from.time[at] - Math.min(0, from.nanos[at] / 1_000_000);
      long whole = Math.multiplyExact(Math.floorDiv(millis, 1000), tick.perSecond());
      into.setLong(position, Math.addExact(whole, from.nanos[at] / tick.nanos()));
      return null;
    } catch (ArithmeticException e) {
      return "has a time that is too far from 1970 for " + into.column(position).type() + ".";
    }
  }

  private static @Nullable String copyNested(ColumnVector from, int at, Values into, int position) {
    String fault = null;
    if (from instanceof ListColumnVector lists) {
      ValueList list = into.startList(position);
      for (int i = 0; i < lists.lengths[at] && fault == null; i++) {
        fault = copy(lists.child, (int) lists.offsets[at] + i, list, list.add());
      }
    } else if (from instanceof MapColumnVector maps) {
      ValueList entries = into.startList(position);
      for (int i = 0; i < maps.lengths[at] && fault == null; i++) {
        fault =
            copyFields(
                new ColumnVector[] {maps.keys, maps.values},
                (int) maps.offsets[at] + i,
                entries.startStruct(entries.add()));
      }
    } else if (from instanceof UnionColumnVector unions) {
      fault = copy(unions.fields[unions.tags[at]], at, into.startStruct(position), unions.tags[at]);
    } else {
      fault = copyFields(((StructColumnVector) from).fields, at, into.startStruct(position));
    }
    return fault;
  }

  private static @Nullable String copyFields(ColumnVector[] fields, int at, Tuple struct) {
    String fault = null;
    for (int i = 0; i < fields.length && fault == null; i++) {
      fault = copy(fields[i], at, struct, i);
    }
    return fault;
  }
}
