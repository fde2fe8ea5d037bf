package dev.inlay.sky.internal.rows;

import static java.util.Objects.requireNonNull;

import dev.inlay.input.internal.InputPlan;
import dev.inlay.input.internal.RowCheck;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.value.ValueText;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a bad record of a row that is nowhere on the sky. */
public final class PositionCheck implements RowCheck {
  private static final String RA = "sky-ra";
  private static final String DEC = "sky-dec";
  private static final String RA_FIELD = "sky-ra-field";
  private static final String DEC_FIELD = "sky-dec-field";

  private List<String> columns = List.of();
  private @Nullable Positions positions;
  private int raField;
  private int decField;

  /** {@code fields} are the two columns' places in a record, from 0. */
  static InputPlan addTo(InputPlan plan, List<String> columns, int[] fields) {
    return plan.with(RA, columns.get(0))
        .with(DEC, columns.get(1))
        .with(RA_FIELD, String.valueOf(fields[0] + 1))
        .with(DEC_FIELD, String.valueOf(fields[1] + 1))
        .withCheck(PositionCheck.class);
  }

  @Override
  public void prepare(Schema schema, ReadOptions options) {
    columns = List.of(options.get(RA).orElseThrow(), options.get(DEC).orElseThrow());
    positions = new Positions(schema, columns);
    raField = (int) options.getLong(RA_FIELD, 0);
    decField = (int) options.getLong(DEC_FIELD, 0);
  }

  @Override
  public void check(Tuple row) throws BadRecordException {
    Positions position = requireNonNull(positions);
    if (!Healpix.isRightAscension(position.ra(row))) {
      throw fault(
          row, columns.get(0), raField, "a right ascension (--ra) is in degrees, from 0 to 360");
    }
    if (!Healpix.isDeclination(position.dec(row))) {
      throw fault(
          row, columns.get(1), decField, "a declination (--dec) is in degrees, from -90 to 90");
    }
  }

  private static BadRecordException fault(Tuple row, String column, int field, String rule) {
    Object value = row.get(column);
    String found = value == null ? "has no value" : "is " + ValueText.ofScalar(value);
    return new BadRecordException(
        field, "column \"" + column + "\" " + found + ", but " + rule + ".");
  }
}
