package dev.inlay.sky.internal.rows;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.value.Angles;
import dev.inlay.job.JobListener;
import dev.inlay.sky.SkyOptions;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * An input with positions, and the catalog's columns that it comes to.
 *
 * @param plan makes a bad record of a row that is nowhere on the sky
 * @param positions the columns of right ascension and declination, spelled as in the schema
 * @param schema {@code _healpix_29}, and then the input's columns
 */
public record SkyRows(ScanPlan plan, List<String> positions, Schema schema) {
  private static final List<String> FOLDER_NAMES = List.of("Norder", "Dir", "Npix");

  /** How many rows tell whether text is sexagesimal. */
  private static final int ROWS_TO_LOOK_AT = 100;

  /**
   * The input with its position columns declared as numbers, if the plan found text or nothing in
   * them. A stray word is then a bad record, and not a reason to make the column text. Sexagesimal
   * ones are declared as text.
   */
  public static Optional<Input> retyped(Input input, ScanPlan plan, SkyOptions sky)
      throws IOException {
    Schema declared = plan.options().get(SharedOptions.TYPES);
    List<Column> types = new ArrayList<>(declared.columns());
    if (plan.schema().position(sky.ra()) == plan.schema().position(sky.dec())) {
      throw new UsageException(
          "SkyOptions.ra() and SkyOptions.dec() both name the column \"" + sky.ra() + "\".");
    }
    for (Column column : plan.schema().select(List.of(sky.ra(), sky.dec())).columns()) {
      Kind kind = column.type().kind();
      if (Positions.isNumeric(column.type())
          || (kind.isText() && declared.find(column.name()) >= 0)) {
        continue;
      }
      if (declared.find(column.name()) >= 0 || !(kind.isText() || kind == Kind.NULL)) {
        throw new UsageException(
            "SkyOptions.ra() and SkyOptions.dec() take columns of numbers or text, but \"%s\" is of type %s."
                .formatted(column.name(), column.type()));
      }
      types.add(
          Column.of(
              column.name(),
              kind.isText() && isSexagesimal(plan, column.name()) ? Type.STRING : Type.DOUBLE));
    }
    return types.size() == declared.size()
        ? Optional.empty()
        : Optional.of(input.with(SharedOptions.TYPES.name(), Schema.of(types).toString()));
  }

  private static boolean isSexagesimal(ScanPlan plan, String column) throws IOException {
    try (TupleReader rows = plan.lenient().select(List.of(column)).open()) {
      return rows.nextChunk(ROWS_TO_LOOK_AT).stream()
          .anyMatch(row -> row.get(0) instanceof String text && Angles.isSexagesimal(text));
    }
  }

  /** Takes a plan that needs no {@link #retyped} input. */
  public static SkyRows of(Input input, ScanPlan plan, SkyOptions sky, JobListener listener)
      throws IOException {
    Schema position = plan.schema().select(List.of(sky.ra(), sky.dec()));
    ScanPlan inDegrees = plan;
    for (Column column : position.columns()) {
      boolean isText = column.type().kind().isText();
      if (isText || Angles.degreesIn(column.unit()) != 1) {
        boolean mayBeHours = column.equals(position.column(0)) && column.unit().isEmpty();
        inDegrees =
            inDegrees.inDegrees(
                column.name(), mayBeHours ? Angles.DEGREES_OR_HOURS : column.unit());
        listener.warning(
            "The column \"%s\" is converted to degrees, from %s."
                .formatted(
                    column.name(),
                    isText ? "sexagesimal text" + (mayBeHours ? " in hours" : "") : column.unit()));
      } else if (!column.unit().isEmpty() && !Angles.isAngle(column.unit())) {
        listener.warning(
            "The column \"%s\" is taken as degrees, as its unit \"%s\" is no angle that Inlay knows. InputBuilder.derive() can convert it."
                .formatted(column.name(), column.unit()));
      }
    }
    List<String> names = position.names();
    return new SkyRows(
        PositionCheck.addTo(inDegrees, names, fields(input, plan, names)),
        names,
        catalogSchema(inDegrees.schema(), listener));
  }

  /**
   * What a count has to read. Where bad records are passed over, a fault in any column keeps a row
   * out of the catalog, so it has to keep the row out of the count too.
   */
  public ScanPlan planToCount() {
    return plan.policy() == DataPolicy.STRICT ? plan.select(positions) : plan.lenient();
  }

  /** Where the columns are in a record, which only a reject file tells. */
  private static int[] fields(Input input, ScanPlan plan, List<String> names) throws IOException {
    int[] positions = plan.schema().positions(names);
    List<Integer> fields = plan.options().get(SharedOptions.FIELDS);
    if (!fields.isEmpty()) {
      return Arrays.stream(positions).map(fields::get).toArray();
    }
    if (plan.policy() != DataPolicy.CONTROLLED
        || plan.options().get(SharedOptions.COLUMNS).isEmpty()) {
      return positions;
    }
    Input whole = input.withList(SharedOptions.COLUMNS.name(), List.of());
    try {
      return whole.schema(plan.options().configuration()).positions(names);
    } catch (DataException filesShareOnlyTheChosenColumns) {
      return positions;
    }
  }

  private static Schema catalogSchema(Schema read, JobListener listener) {
    List<String> clashing = FOLDER_NAMES.stream().filter(read.names()::contains).toList();
    boolean oldLayout = clashing.containsAll(List.of("Norder", "Npix"));
    if (oldLayout) {
      listener.warning(
          "The columns %s describe another catalog's partitions, and are left out."
              .formatted(String.join(", ", clashing)));
    } else if (!clashing.isEmpty()) {
      listener.warning(
          ("A catalog's folders are named like the column %s, so a reader that makes columns of"
                  + " folder names may hide it.")
              .formatted(String.join(" and ", clashing)));
    }
    List<Column> columns = new ArrayList<>(List.of(Column.of(Healpix.INDEX_COLUMN, Type.LONG)));
    for (Column column : read.columns()) {
      String name = column.name();
      if (!name.equals(Healpix.INDEX_COLUMN) && !(oldLayout && clashing.contains(name))) {
        columns.add(column);
      }
    }
    return Schema.of(columns);
  }
}
