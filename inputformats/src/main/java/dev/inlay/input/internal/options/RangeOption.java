package dev.inlay.input.internal.options;

import dev.inlay.error.UsageException;
import dev.inlay.index.Inclusive;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.expression.Sieve;
import dev.inlay.internal.value.Bounds;
import dev.inlay.internal.value.ValueText;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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
  private static final Option<List<String>> COLUMNS =
      Option.texts("range-columns", "A,B", "The columns of a range of keys.");
  private static final Option<List<String>> FROM =
      Option.texts("range-from", "KEY", "Its lower bound.");
  private static final Option<List<String>> TO =
      Option.texts("range-to", "KEY", "Its upper bound.");
  private static final Option<Inclusive> INCLUSIVE =
      Option.choice("range-inclusive", Inclusive.class, "The bounds that belong to it.")
          .withDefault("lower");
  public static final List<Option<?>> OPTIONS = List.of(COLUMNS, FROM, TO, INCLUSIVE);

  private static final String NULL = "\\N";

  /** Text that looks like {@link #NULL} is stored with one more backslash. */
  private static final Pattern LIKE_NULL = Pattern.compile("\\\\+N");

  /** The options that stand for a range, as a configuration stores them. */
  public static Map<String, String> store(List<String> columns, KeyRange range) {
    return Map.of(
        COLUMNS.name(),
        ConfText.escapeList(columns),
        FROM.name(),
        ConfText.escapeList(texts(range.from())),
        TO.name(),
        ConfText.escapeList(texts(range.to())),
        INCLUSIVE.name(),
        range.inclusive().name().toLowerCase(Locale.ROOT));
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

  public static ReadOptions remove(ReadOptions options) {
    return options.withList(FROM.name(), List.of()).withList(TO.name(), List.of());
  }

  /** The columns that a bound has a value for; none if there is no range. */
  public static List<String> columnNames(ReadOptions options) {
    List<String> names = options.get(COLUMNS);
    int used = Math.max(options.get(FROM).size(), options.get(TO).size());
    if (used > names.size()) {
      throw new UsageException(
          "A bound has %d values, but the range is on the %d columns %s (%s)."
              .formatted(used, names.size(), names, ReadOptions.PREFIX + COLUMNS.name()));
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
                bound(options.get(FROM), columns),
                bound(options.get(TO), columns),
                options.get(INCLUSIVE))));
  }

  private static @Nullable Key bound(List<String> texts, Schema columns) {
    @Nullable Object[] values = new Object[texts.size()];
    for (int i = 0; i < values.length; i++) {
      String text = texts.get(i);
      if (!text.equals(NULL)) {

        String plain = LIKE_NULL.matcher(text).matches() ? text.substring(1) : text;
        values[i] = Bounds.parse(plain, columns.column(i));
      }
    }
    return values.length == 0 ? null : Key.of(values);
  }

  /**
   * Whether a file with these facts, whose bounds are on these columns, may hold a row in range.
   */
  public boolean mayHold(Partition file, List<String> index) {
    int shared = Arrays.mismatch(index.toArray(), columns.names().toArray());
    Key lower = file.lower();
    Key upper = file.upper();
    return shared == 0
        || lower == null
        || upper == null
        || onFirst(shared < 0 ? index.size() : shared).overlaps(lower, upper);
  }

  /**
   * The same for rows with these statistics. No key comes before the least values, or after the
   * greatest.
   */
  public boolean mayHold(Function<String, Sieve.Extent> extents) {
    List<Sieve.Extent> known =
        columns.names().stream()
            .map(extents)
            .takeWhile(
                extent ->
                    !extent.mayHaveValues()
                        || (extent.least() != null && extent.greatest() != null))
            .toList();
    return known.isEmpty()
        || onFirst(known.size())
            .overlaps(
                Key.of(
                    known.stream()
                        .map(extent -> extent.mayHaveNulls() ? null : extent.least())
                        .toArray()),
                Key.of(known.stream().map(Sieve.Extent::greatest).toArray()));
  }

  /** A range on the first columns alone that holds at least the keys of this one. */
  private KeyRange onFirst(int count) {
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
