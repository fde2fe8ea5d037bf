package dev.inlay.asset.internal.yaml;

import dev.inlay.asset.DatasetFunction;
import dev.inlay.dataset.Aggregate;
import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.JoinType;
import dev.inlay.error.UsageException;
import dev.inlay.index.Inclusive;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.expression.Expression;
import dev.inlay.internal.value.Bounds;
import dev.inlay.job.WriteOptions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An asset's steps, each of which is a call or two of the Dataset API. */
public final class Steps implements DatasetFunction {
  private static final Pattern AGGREGATE =
      Pattern.compile("(?is)(count|sum|min|max|mean)\\s*\\(\\s*(.*?)\\s*\\)");

  private interface Step {
    Dataset apply(Dataset rows, List<Dataset> inputs);
  }

  private final List<Item> inputs = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();

  /** Checks all that can be checked without knowing the columns. */
  public Steps(Item input, List<Item> listed) {
    inputs.add(input);
    for (Item step : listed) {
      if (step.entries().size() != 1) {
        throw step.error(
            "A step has one name. Start each with \"- \", and indent its settings further.");
      }
      step.entries().forEach(this::read);
    }
  }

  /** The names of the assets that are read: the main input, then those joined or concatenated. */
  public List<Item> inputs() {
    return inputs;
  }

  @Override
  public Dataset apply(List<Dataset> given) {
    Dataset rows = given.get(0);
    for (Step step : steps) {
      rows = step.apply(rows, given);
    }
    return rows;
  }

  private void read(String name, Item step) {
    switch (name) {
      case "select" -> {
        List<String> columns = step.texts();
        add(step, (rows, others) -> rows.select(columns));
      }
      case "index" -> index(step);
      case "rename" -> rename(step);
      case "filter" -> filter(step);
      case "derive" -> step.entries().forEach(this::derive);
      case "group" -> group(step.allow("by", "aggregate"));
      case "lag", "lead" -> shift(name, step.allow("column", "as", "rows"));
      case "slice" -> slice(step.allow("from", "to", "inclusive"));
      case "join" -> join(step.allow("with", "on", "how"));
      case "concat" -> step.list().forEach(this::concat);
      case "repartition" ->
          repartition(step.allow("index", "rows-per-partition", "bytes-per-partition"));
      default ->
          throw step.error(
              "There is no step \"%s\". The steps are: select, rename, filter, derive, group, index, lag, lead, slice, join, concat, repartition."
                  .formatted(name));
    }
  }

  private void add(Item source, Step step) {
    steps.add((rows, others) -> source.blame(() -> step.apply(rows, others)));
  }

  private int input(Item name) {
    inputs.add(name);
    return inputs.size() - 1;
  }

  private void index(Item step) {
    List<String> columns = step.texts();
    add(step, (rows, others) -> rows.withIndex(columns));
  }

  private void rename(Item step) {
    Map<String, String> names = new LinkedHashMap<>();
    step.entries()
        .forEach(
            (old, name) -> {
              names.put(old, name.text());
              check(name, rows -> rows.select(old));
            });
    add(step, (rows, others) -> rows.rename(names));
  }

  /** Tries a part of a step, to blame a mistake on that part's line. */
  private void check(Item source, Consumer<Dataset> part) {
    add(
        source,
        (rows, others) -> {
          part.accept(rows);
          return rows;
        });
  }

  private void filter(Item step) {
    Expression test = step.as(text -> new Expression(text, step.place()));
    add(
        step,
        (rows, others) -> {
          test.condition(rows.schema());
          return rows.filter(test::test);
        });
  }

  private void derive(String name, Item formula) {
    Expression value = formula.as(text -> new Expression(text, formula.place()));
    add(
        formula,
        (rows, others) -> rows.withColumn(name, value.compile(rows.schema()).type(), value::apply));
  }

  private void group(Item step) {
    List<String> keys = step.find("by").map(Item::texts).orElse(List.of());
    check(step.find("by").orElse(step), rows -> rows.withIndex(keys));
    List<Aggregate> aggregates = new ArrayList<>();
    step.find("aggregate")
        .map(Item::entries)
        .orElse(Map.of())
        .forEach(
            (name, call) -> {
              Aggregate aggregate = call.as(text -> aggregate(name, text));
              aggregates.add(aggregate);
              check(call, rows -> rows.groupBy(List.of(), aggregate));
            });
    add(step, (rows, others) -> rows.groupBy(keys, aggregates));
  }

  private static Aggregate aggregate(String name, String text) {
    Matcher call = AGGREGATE.matcher(text.strip());
    if (!call.matches()) {
      throw new UsageException(
          "An aggregate is count(), or count, sum, min, max or mean of one column, as in max(tmpf); not \"%s\"."
              .formatted(text));
    }
    return new Aggregate(
        Aggregate.Operation.valueOf(call.group(1).toUpperCase(Locale.ROOT)),
        call.group(2).matches("\\*?") ? null : call.group(2),
        name);
  }

  private void shift(String direction, Item step) {
    String column = step.get("column").text();
    String name = step.get("as").text();
    int distance =
        (int) Math.min(Integer.MAX_VALUE, step.find("rows").map(Item::number).orElse(1L));
    check(step.get("column"), rows -> rows.select(column));
    add(
        step,
        (rows, others) ->
            direction.equals("lag")
                ? rows.lag(column, distance, name)
                : rows.lead(column, distance, name));
  }

  private void slice(Item step) {
    List<Item> from = bound(step, "from");
    List<Item> to = bound(step, "to");
    Inclusive inclusive =
        step.find("inclusive").map(item -> item.choice(Inclusive.class)).orElse(Inclusive.LOWER);
    add(
        step,
        (rows, others) -> rows.slice(new KeyRange(key(from, rows), key(to, rows), inclusive)));
  }

  /** A null by itself is no bound, as in Java. In a list it is a key's value. */
  private static List<Item> bound(Item step, String end) {
    List<Item> values =
        step.find(end).filter(item -> !item.isNull()).map(Item::list).orElse(List.of());
    // Refuses a list or map now, whose depth the fingerprint would follow.
    values.stream().filter(value -> !value.isNull()).forEach(Item::text);
    return values;
  }

  private static @Nullable Key key(List<Item> bound, Dataset rows) {
    Schema index = rows.schema().select(rows.indexColumns());
    if (bound.size() > index.size()) {
      throw new UsageException(
          "A bound has more values than the index %s. Set that with an index step."
              .formatted(index.names()));
    }
    @Nullable Object[] values = new Object[bound.size()];
    for (int i = 0; i < values.length; i++) {
      Column column = index.column(i);
      Item value = bound.get(i);
      values[i] = value.isNull() ? null : value.as(text -> Bounds.parse(text, column));
    }
    return values.length == 0 ? null : Key.of(values);
  }

  private void join(Item step) {
    int other = input(step.get("with"));
    JoinType how = step.find("how").map(item -> item.choice(JoinType.class)).orElse(JoinType.INNER);
    Optional<List<String>> on = step.find("on").map(Item::texts);
    add(
        step.find("on").orElse(step),
        (rows, others) -> {
          List<String> keys = on.orElse(rows.indexColumns());
          if (keys.isEmpty()) {
            throw new UsageException("These rows have no index, so the join needs \"on\".");
          }
          return rows.withIndex(keys).join(others.get(other).withIndex(keys), how);
        });
  }

  private void concat(Item name) {
    int other = input(name);
    add(name, (rows, others) -> rows.concat(others.get(other).withIndex(rows.indexColumns())));
  }

  private void repartition(Item step) {
    WriteOptions indexed =
        WriteOptions.defaults().withIndex(step.find("index").map(Item::texts).orElse(List.of()));
    WriteOptions counted =
        step.find("rows-per-partition")
            .map(rows -> rows.blame(() -> indexed.withRowsPerPartition(rows.number())))
            .orElse(indexed);
    WriteOptions sized =
        step.find("bytes-per-partition")
            .map(bytes -> bytes.as(text -> counted.withBytesPerPartition(ByteSizes.parse(text))))
            .orElse(counted);
    add(step, (rows, others) -> rows.repartition(sized));
  }
}
