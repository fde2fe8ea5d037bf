package dev.inlay.input.internal.rows;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.listing.FolderColumns;
import dev.inlay.input.internal.options.Derivation;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.expression.Expression;
import dev.inlay.internal.table.FolderNames;
import dev.inlay.internal.value.Angles;
import dev.inlay.internal.value.Conversions;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The columns that a scan computes. A row is worked on in <em>slots</em>: first the files' columns,
 * and then one for each formula. A formula that replaces a column hides that column's slot.
 */
final class Formulas {
  /** The note with the columns of a table that the rows have to become. */
  static final String TARGET = "target";

  /** The note that lets them lose nanoseconds. */
  static final String CUTS = "cuts";

  /** The note with further derivations, which see the table's columns. */
  static final String STEERING = "steering";

  /** The note with columns of angles to give in degrees, each followed by its unit. */
  static final String ANGLES = "angles";

  /** Sets a slot from earlier ones. It serves one thread. */
  interface Step {
    void run(Tuple slots) throws DataException;
  }

  /**
   * Where a step works.
   *
   * @param places for each slot its position in the tuple, or -1
   * @param onCut counts a value that lost digits
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Site(InputFile file, int[] places, int width, Runnable onCut) {}

  /** Makes the step for one file. */
  interface Maker {
    Step make(Site site);
  }

  /** How to fill a slot. */
  record Formula(List<Integer> reads, Maker maker) {}

  private final int stored;
  private final List<Column> slots;
  private final List<Formula> formulas = new ArrayList<>();

  /** The slot of each column that can be named, in order. */
  private List<Integer> visible;

  /** The same for a condition, which does not see what only fits the rows to a table. */
  private final List<Integer> visibleToConditions;

  private final boolean cuts;

  Formulas(Schema files, ReadOptions options) {
    stored = files.size();
    slots = new ArrayList<>(files.columns());
    visible = new ArrayList<>(IntStream.range(0, stored).boxed().toList());
    cuts = options.notes().getBoolean(CUTS, false);
    FolderColumns.settled(options).columns().forEach(this::addFolderColumn);
    options.find(SharedOptions.FILE_COLUMN).ifPresent(this::addFileColumn);
    Derivation.all(options).forEach(this::addDerived);
    visibleToConditions = List.copyOf(visible);
    List<String> angles = options.notes().getList(ANGLES);
    for (int i = 0; i < angles.size(); i += 2) {
      addDegrees(angles.get(i), angles.get(i + 1));
    }
    options.notes().get(TARGET).map(Schema::parse).ifPresent(this::fitTo);
    options.notes().getList(STEERING).stream().map(Derivation::parse).forEach(this::addDerived);
  }

  /** It takes the place of a column of its name in the files, as in Spark. */
  private void addFolderColumn(Column column) {
    int replaced = schema().find(column.name());
    int slot = slots.size();
    add(
        column,
        List.of(),
        site ->
            row -> {
              Tuple value = new Tuple(Schema.of(column));
              FolderNames.read(site.file.path().toUri().getPath(), value, 0);
              row.copyValue(site.places[slot], value, 0);
            });
    show(slot, replaced);
  }

  private void show(int slot, int replaced) {
    if (replaced < 0) {
      visible.add(slot);
    } else {
      visible.set(replaced, slot);
    }
  }

  private void addFileColumn(String name) {
    if (schema().find(name) >= 0) {
      throw new UsageException(
          "The input has a column \"%s\" already. Give %s another name."
              .formatted(name, SharedOptions.FILE_COLUMN));
    }
    int slot = slots.size();
    visible.add(
        add(
            Column.of(name, Type.STRING),
            List.of(),
            site -> row -> row.setString(site.places[slot], site.file.toString())));
  }

  private void addDerived(Derivation derived) {
    List<Integer> scope = List.copyOf(visible);
    Schema before = schema();
    Expression.Compiled checked = derived.expression().compile(before);
    int replaced = before.find(derived.name());
    Column column =
        replaced < 0
            ? Column.of(derived.name(), checked.type())
            : before.column(replaced).withType(checked.type()).withNullable(true);
    int slot = slots.size();
    add(
        column,
        checked.columns().stream().map(name -> scope.get(before.position(name))).toList(),
        site -> {
          Expression.Compiled own =
              derived.expression().compile(view(scope, site.places, site.width));
          return row -> row.copyValue(site.places[slot], own.evaluate(row), 0);
        });
    show(slot, replaced);
  }

  private void addDegrees(String name, String unit) {
    int at = schema().position(name);
    int source = visible.get(at);
    int slot = slots.size();
    add(
        slots.get(source).withType(Type.DOUBLE).withUnit("deg"),
        List.of(source),
        site ->
            row -> {
              int from = site.places[source];
              double degrees = row.isNull(from) ? Double.NaN : Angles.toDegrees(row, from, unit);
              if (Double.isNaN(degrees)) {
                throw new DataException(
                    "Column \"%s\" has %s, which is no angle."
                        .formatted(
                            name,
                            row.isNull(from) ? "no value" : Excerpt.of(ValueText.of(row, from))));
              }
              row.setDouble(site.places[slot], degrees);
            });
    show(slot, at);
  }

  private void fitTo(Schema table) {
    Schema given = schema();
    List<Integer> fitted = new ArrayList<>();
    for (Column wanted : table.columns()) {
      int at = given.find(wanted.name());
      fitted.add(at < 0 ? addNulls(wanted) : converted(visible.get(at), wanted));
    }
    visible = fitted;
  }

  private int addNulls(Column column) {
    int slot = slots.size();
    return add(column, List.of(), site -> row -> row.setNull(site.places[slot]));
  }

  private int converted(int source, Column wanted) {
    Column has = slots.get(source);
    if (has.name().equals(wanted.name())
        && has.type().equals(wanted.type())
        && (wanted.nullable() || !has.nullable())) {
      return source;
    }
    int slot = slots.size();
    return add(
        wanted,
        List.of(source),
        site -> {
          Conversions.Conversion conversion =
              requireNonNull(Conversions.between(has, wanted, cuts ? site.onCut : null));
          return row -> {
            int from = site.places[source];
            if (!conversion.convert(row, from, row, site.places[slot])) {
              throw new DataException(
                  "Column \"%s\" has %s, which does not fit the dataset's %s."
                      .formatted(
                          wanted.name(),
                          row.isNull(from) ? "no value" : Excerpt.of(ValueText.of(row, from)),
                          wanted));
            }
          };
        });
  }

  private int add(Column column, List<Integer> reads, Maker maker) {
    slots.add(column);
    formulas.add(new Formula(reads, maker));
    return slots.size() - 1;
  }

  /** The columns that can be named. */
  Schema schema() {
    return schemaOf(visible);
  }

  Schema schemaForConditions() {
    return schemaOf(visibleToConditions);
  }

  Schema schemaOf(List<Integer> some) {
    return Schema.of(some.stream().map(slots::get).toList());
  }

  /** The slots of these columns of {@link #schema}. */
  List<Integer> slotsOf(List<String> names) {
    return Arrays.stream(schema().positions(names)).mapToObj(visible::get).toList();
  }

  List<Integer> slotsForConditions(List<String> names) {
    return Arrays.stream(schemaForConditions().positions(names))
        .mapToObj(visibleToConditions::get)
        .toList();
  }

  int slotCount() {
    return slots.size();
  }

  boolean isStored(int slot) {
    return slot < stored;
  }

  Formula formula(int slot) {
    return formulas.get(slot - stored);
  }

  /** These slots, and all that they are computed from. */
  BitSet withSources(List<Integer> wanted) {
    BitSet all = new BitSet();
    wanted.forEach(all::set);
    for (int slot = slots.size() - 1; slot >= stored; slot--) {
      if (all.get(slot)) {
        formula(slot).reads().forEach(all::set);
      }
    }
    return all;
  }

  /** The tuple's columns as a condition names them. */
  Schema viewForConditions(int[] places, int width) {
    return view(visibleToConditions, places, width);
  }

  /**
   * A schema for a tuple of the slots that have a place, in which only those in scope have their
   * names.
   */
  Schema view(List<Integer> scope, int[] places, int width) {
    Set<Integer> named = Set.copyOf(scope);
    Column[] columns = new Column[width];
    for (int slot = 0; slot < slots.size(); slot++) {
      if (places[slot] >= 0) {
        Column column = slots.get(slot);
        columns[places[slot]] = named.contains(slot) ? column : column.withName("\0" + slot);
      }
    }
    return Schema.of(columns);
  }
}
