package dev.inlay.sky.internal.rows;

import static java.util.Objects.requireNonNull;

import dev.inlay.input.internal.rows.RowCheck;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.value.ValueText;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a bad record of a row that is nowhere on the sky. */
public final class PositionCheck implements RowCheck {

  private List<String> columns = List.of();
  private @Nullable Positions positions;
  private int raField;
  private int decField;

  /** {@code fields} are the two columns' places in a record, from 0. */
  static ScanPlan addTo(ScanPlan plan, List<String> columns, int[] fields) {
    return plan.withCheck(
        PositionCheck.class,
        List.of(columns.get(0), columns.get(1), "" + (fields[0] + 1), "" + (fields[1] + 1)));
  }

  @Override
  public void prepare(Schema schema, List<String> arguments) {
    columns = arguments.subList(0, 2);
    positions = new Positions(schema, columns);
    raField = Integer.parseInt(arguments.get(2));
    decField = Integer.parseInt(arguments.get(3));
  }

  @Override
  public void check(Tuple row) throws BadRecordException {
    Positions position = requireNonNull(positions);
    if (!Healpix.isRightAscension(position.ra(row))) {
      throw fault(
          row,
          columns.get(0),
          raField,
          "a right ascension (SkyOptions.ra()) is in degrees, from 0 to 360");
    }
    if (!Healpix.isDeclination(position.dec(row))) {
      throw fault(
          row,
          columns.get(1),
          decField,
          "a declination (SkyOptions.dec()) is in degrees, from -90 to 90");
    }
  }

  @Override
  public int countGood(ColumnVector[] batch, int at, int rows) {
    Positions position = requireNonNull(positions);
    int good = 0;
    while (good < rows
        && Healpix.isRightAscension(position.ra(batch, at + good))
        && Healpix.isDeclination(position.dec(batch, at + good))) {
      good++;
    }
    return good;
  }

  private static BadRecordException fault(Tuple row, String column, int field, String rule) {
    Object value = row.get(column);
    String found = value == null ? "has no value" : "is " + ValueText.ofScalar(value);
    return new BadRecordException(
        field, "column \"" + column + "\" " + found + ", but " + rule + ".");
  }
}
