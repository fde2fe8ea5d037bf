package dev.inlay.input.internal.rows;

import dev.inlay.error.DataException;
import dev.inlay.index.KeyRange;
import dev.inlay.input.internal.options.RangeOption;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.expression.Expression;
import dev.inlay.internal.expression.Sieve;
import dev.inlay.internal.value.RangeFilter;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A scan's predicate: key ranges and conditions, all of which a row has to meet. It is kept in the
 * scan's options and notes, and so reaches the tasks. Formats prune by the range in the options,
 * which is the latest.
 */
public final class RowFilter {
  private static final String CONDITIONS = "conditions";
  private static final String EARLIER_RANGES = "earlier-ranges";

  /** A test that one reader owns. */
  interface Test {
    boolean passes(Tuple row) throws DataException;
  }

  private final List<RangeOption> ranges = new ArrayList<>();
  private final List<Expression> conditions = new ArrayList<>();
  private final Set<String> columns = new LinkedHashSet<>();
  private final Formulas formulas;

  RowFilter(ReadOptions options, Formulas formulas) {
    this.formulas = formulas;
    Schema schema = formulas.schemaForConditions();
    ReadOptions notes = options.notes();
    for (int i = 0; i < notes.getLong(EARLIER_RANGES, 0); i++) {
      RangeOption.read(
              copyRange(notes, i + ".", ReadOptions.of(options.configuration(), Map.of()), ""),
              schema)
          .ifPresent(ranges::add);
    }
    RangeOption.read(options, schema).ifPresent(ranges::add);
    ranges.forEach(range -> columns.addAll(range.columns().names()));
    for (String text :
        Stream.concat(
                options.find(SharedOptions.WHERE).stream(), notes.getList(CONDITIONS).stream())
            .toList()) {
      Expression condition = new Expression(text, "The condition");
      conditions.add(condition);
      columns.addAll(condition.condition(schema).columns());
    }
  }

  static ReadOptions withRange(ReadOptions options, List<String> columns, KeyRange keys) {
    long earlier = options.notes().getLong(EARLIER_RANGES, 0);
    ReadOptions notes =
        copyRange(options, "", options.notes(), earlier + ".")
            .with(EARLIER_RANGES, String.valueOf(earlier + 1));
    return copyRange(
            ReadOptions.of(options.configuration(), RangeOption.store(columns, keys)),
            "",
            options,
            "")
        .withNotes(notes);
  }

  public static ReadOptions withCondition(ReadOptions options, String condition) {
    List<String> all = new ArrayList<>(options.notes().getList(CONDITIONS));
    all.add(condition);
    return options.withNotes(options.notes().withList(CONDITIONS, all));
  }

  private static ReadOptions copyRange(
      ReadOptions from, String fromPrefix, ReadOptions to, String toPrefix) {
    ReadOptions copy = to;
    for (Option<?> option : RangeOption.OPTIONS) {
      if (from.get(fromPrefix + option.name()).isPresent()) {
        copy = copy.withList(toPrefix + option.name(), from.getList(fromPrefix + option.name()));
      }
    }
    return copy;
  }

  public boolean passesAll() {
    return ranges.isEmpty() && conditions.isEmpty();
  }

  public boolean hasConditions() {
    return !conditions.isEmpty();
  }

  /** The slots that the tests look at. */
  List<Integer> slots() {
    return formulas.slotsForConditions(List.copyOf(columns));
  }

  /** The columns that the tests look at, and that are not computed. Only their statistics count. */
  public List<String> storedColumns() {
    return formulas.schemaOf(slots().stream().filter(formulas::isStored).toList()).names();
  }

  /** Where the conditions may all be true. It serves one thread. */
  public Sieve sieve() {
    Schema schema = formulas.schemaForConditions();
    return Sieve.all(conditions.stream().map(each -> each.condition(schema).sieve()).toList())
        .trusting(storedColumns());
  }

  public List<RangeOption> ranges() {
    return ranges;
  }

  /** The tests for rows of a schema that has the columns of the {@link #slots}. */
  Test[] rangesOver(Schema schema) {
    return ranges.stream()
        .<Test>map(
            range -> new RangeFilter(range.columns().names(), range.keys(), schema)::contains)
        .toArray(Test[]::new);
  }

  Test[] conditionsOver(Schema schema) {
    return conditions.stream().<Test>map(each -> each.condition(schema)::test).toArray(Test[]::new);
  }

  static boolean passes(Test[] tests, Tuple row) throws DataException {
    for (Test test : tests) {
      if (!test.passes(row)) {
        return false;
      }
    }
    return true;
  }
}
