package dev.inlay.dataset.internal.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.internal.value.Conversions;
import dev.inlay.internal.value.Conversions.Conversion;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives one column's values a wider type. */
public final class Cast {
  private final int origin;
  private final int target;
  private final Conversion conversion;

  Cast(Schema before, int origin, Schema after, int target) {
    this.origin = origin;
    this.target = target;
    // A null where none may be is refused when the row is written.
    conversion =
        requireNonNull(
            Conversions.between(before.column(origin), after.column(target).withNullable(true)));
  }

  void apply(Tuple from, Tuple to) throws DataException {
    if (!conversion.convert(from, origin, to, target)) {
      Column column = to.column(target);
      throw new DataException(
          "\"%s\" has to become a %s, which cannot hold its value %s exactly."
              .formatted(column.name(), column.type(), from.get(origin)));
    }
  }

  /** A value as a wider type takes it. Numbers stay as they are, as they compare by value. */
  public static @Nullable Object widen(@Nullable Object value, Type type) {
    if (value instanceof LocalDate date && type.kind() == Kind.TIMESTAMP) {
      return date.atStartOfDay();
    }
    if (value instanceof String text && type.kind() == Kind.BYTES) {
      return text.getBytes(UTF_8);
    }
    List<@Nullable Object> inner = new ArrayList<>();
    if (value instanceof List<?> elements && type.kind() == Kind.LIST) {
      elements.forEach(element -> inner.add(widen(element, type.element().type())));
      return inner;
    }
    if (value instanceof Tuple struct && type.kind() == Kind.STRUCT) {
      type.fields()
          .columns()
          .forEach(field -> inner.add(widen(struct.get(field.name()), field.type())));
      return inner;
    }
    if (value instanceof Map<?, ?> map && type.kind() == Kind.MAP) {
      Schema entry = type.element().type().fields();
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      map.forEach(
          (key, item) ->
              entries.put(widen(key, entry.column(0).type()), widen(item, entry.column(1).type())));
      return entries;
    }
    return value;
  }
}
