package dev.inlay.input.internal;

import dev.inlay.error.UsageException;
import dev.inlay.index.Inclusive;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.Input;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.value.Literals;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The key range among an input's options. Its bounds are stored as text, and take their types from
 * the columns.
 *
 * @param columns those that the bounds apply to, in order
 * @param keys the range
 */
public record RangeOption(Schema columns, KeyRange keys) {
  private static final String COLUMNS = "range-columns";
  private static final String FROM = "range-from";
  private static final String TO = "range-to";
  private static final String INCLUSIVE = "range-inclusive";

  private static final String NULL = "\\N";

  /** Text that looks like {@link #NULL} is stored with one more backslash. */
  private static final Pattern LIKE_NULL = Pattern.compile("\\\\+N");

  public static Input store(Input input, List<String> columns, KeyRange range) {
    return input
        .withList(COLUMNS, columns)
        .withList(FROM, texts(range.from()))
        .withList(TO, texts(range.to()))
        .with(INCLUSIVE, range.inclusive().name().toLowerCase(Locale.ROOT));
  }

  private static List<String> texts(@Nullable Key bound) {
    List<String> texts = new ArrayList<>();
    for (int i = 0; bound != null && i < bound.size(); i++) {
      Object value = bound.get(i);
      String text = value == null ? NULL : ValueText.ofScalar(value);
      texts.add(value != null && LIKE_NULL.matcher(text).matches() ? "\\" + text : text);
    }
    return texts;
  }

  static ReadOptions remove(ReadOptions options) {
    return options.withList(FROM, List.of()).withList(TO, List.of());
  }

  /** The columns that a bound has a value for; none if there is no range. */
  static List<String> columnNames(ReadOptions options) {
    List<String> names = options.getList(COLUMNS);
    int used = Math.max(options.getList(FROM).size(), options.getList(TO).size());
    if (used > names.size()) {
      throw new UsageException(
          "A bound has %d values, but the range is on the %d columns %s (%s)."
              .formatted(used, names.size(), names, ReadOptions.PREFIX + COLUMNS));
    }
    return names.subList(0, used);
  }

  /** The range over columns of this schema, unless it is unbounded. */
  public static Optional<RangeOption> read(ReadOptions options, Schema schema) {
    List<String> names = columnNames(options);
    if (names.isEmpty()) {
      return Optional.empty();
    }
    Schema columns = schema.select(names);
    return Optional.of(
        new RangeOption(
            columns,
            new KeyRange(
                bound(options.getList(FROM), columns),
                bound(options.getList(TO), columns),
                SharedOptions.choice(options, INCLUSIVE, Inclusive.LOWER))));
  }

  private static @Nullable Key bound(List<String> texts, Schema columns) {
    @Nullable Object[] values = new Object[texts.size()];
    for (int i = 0; i < values.length; i++) {
      String text = texts.get(i);
      if (!text.equals(NULL)) {
        Column column = columns.column(i);
        String plain = LIKE_NULL.matcher(text).matches() ? text.substring(1) : text;
        values[i] = Literals.parse(plain, column.type());
        if (values[i] == null) {
          throw new UsageException(
              "\"%s\" is no bound for the column \"%s\", which is %s."
                  .formatted(plain, column.name(), column.type()));
        }
      }
    }
    return values.length == 0 ? null : Key.of(values);
  }

  /** A range on the first columns alone that holds at least the keys of this one. */
  public KeyRange onFirst(int count) {
    Key from = keys.from();
    Key to = keys.to();
    boolean lower = keys.inclusive().lower() || (from != null && from.size() > count);
    boolean upper = keys.inclusive().upper() || (to != null && to.size() > count);
    return new KeyRange(
        from == null ? null : from.prefix(count),
        to == null ? null : to.prefix(count),
        lower
            ? (upper ? Inclusive.BOTH : Inclusive.LOWER)
            : upper ? Inclusive.UPPER : Inclusive.NONE);
  }
}
