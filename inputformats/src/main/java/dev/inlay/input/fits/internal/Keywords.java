package dev.inlay.input.fits.internal;

import dev.inlay.input.spi.ReadOptions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Header cards as columns. */
final class Keywords {

  private Keywords() {}

  static List<String> names(ReadOptions options) {
    return options.get(FitsFormat.KEYWORDS).stream()
        .flatMap(item -> Stream.of(item.split(",")))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  /**
   * A row of their values, from the table's header or else the primary. One that both lack is a
   * column of nulls.
   */
  static Tuple of(List<String> names, Header table, Header primary) {
    List<Column> columns = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    for (String name : names) {
      String keyword = name.toUpperCase(Locale.ROOT).replaceFirst("^HIERARCH +", "");
      Object value = (table.has(keyword) ? table : primary).typed(keyword);
      values.add(value);
      columns.add(Column.of(name, typeOf(value)));
    }
    return Tuple.of(Schema.of(columns), values.toArray());
  }

  private static Type typeOf(@Nullable Object value) {
    if (value instanceof Number) {
      return value instanceof Integer ? Type.INT : value instanceof Long ? Type.LONG : Type.DOUBLE;
    }
    return value == null ? Type.NULL : value instanceof Boolean ? Type.BOOLEAN : Type.STRING;
  }
}
