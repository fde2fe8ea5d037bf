package dev.inlay.input.internal.columns;

import static java.util.Objects.requireNonNull;

import dev.inlay.input.internal.reader.ForwardingReader;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.RowReader;
import dev.inlay.internal.value.Conversions;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.Arrays;

/** Reads rows in a file's own types, and hands them on in the plan's. */
public final class ConvertingReader extends ForwardingReader {
  private static final int LONGEST_VALUE_SHOWN = 80;

  private final ColumnChoice choice;
  private final Tuple stored;
  private final Conversions.Conversion[] conversions;

  public ConvertingReader(RowReader source, ColumnChoice choice) {
    super(source);
    this.choice = choice;
    stored = new Tuple(choice.stored());
    conversions = new Conversions.Conversion[stored.size()];
    Arrays.setAll(
        conversions,
        i -> requireNonNull(Conversions.between(stored.column(i), choice.exposed().column(i))));
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    if (!source.next(stored)) {
      return false;
    }
    for (int i = 0; i < conversions.length; i++) {
      if (!conversions[i].convert(stored, i, row, i)) {
        throw misfit(i);
      }
    }
    return true;
  }

  private BadRecordException misfit(int position) {
    Column column = choice.exposed().column(position);
    String fault = "it is null, and is declared not null";
    if (!stored.isNull(position)) {
      String value = ValueText.of(stored, position);
      if (value.length() > LONGEST_VALUE_SHOWN) {
        value = value.substring(0, LONGEST_VALUE_SHOWN) + "...";
      }
      fault = "\"" + value + "\" does not fit " + column.type();
    }
    return new BadRecordException(
        choice.all().position(stored.column(position).name()) + 1,
        "column \"%s\": %s. Declare another type with InputBuilder.type()."
            .formatted(column.name(), fault));
  }
}
