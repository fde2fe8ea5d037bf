package dev.inlay.input.internal.columns;

import static java.util.Objects.requireNonNull;

import dev.inlay.input.internal.infer.InheritedType;
import dev.inlay.input.internal.infer.TypeOrigin;
import dev.inlay.input.internal.reader.ForwardingReader;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.value.Conversions;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;

/** Reads rows in a file's own types, and hands them on in the plan's. */
public final class ConvertingReader extends ForwardingReader {
  private static final int LONGEST_VALUE_SHOWN = 80;

  private final ColumnChoice choice;
  private final Tuple stored;
  private final Conversions.Conversion[] conversions;

  private final boolean inherited;

  public ConvertingReader(RowReader source, ColumnChoice choice, ReadOptions options) {
    super(source);
    this.choice = choice;
    stored = new Tuple(choice.stored());
    conversions = new Conversions.Conversion[stored.size()];
    inherited = TypeOrigin.inherits(options);
    Schema declared = options.get(SharedOptions.TYPES);
    for (int i = 0; i < conversions.length; i++) {
      Column target = choice.exposed().column(i);
      Conversions.Conversion plain = plainConversion(i);
      TextGuard guard =
          inherited && declared.find(target.name()) < 0
              ? TextGuard.between(stored.column(i).type(), target.type())
              : null;
      conversions[i] =
          guard == null
              ? plain
              : (from, at, to, position) ->
                  guard.admits(from, at) && plain.convert(from, at, to, position);
    }
  }

  private Conversions.Conversion plainConversion(int position) {
    return requireNonNull(
        Conversions.between(stored.column(position), choice.exposed().column(position)));
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    if (!source.next(stored)) {
      return false;
    }
    for (int i = 0; i < conversions.length; i++) {
      if (!conversions[i].convert(stored, i, row, i)) {
        throw misfit(i, row);
      }
    }
    return true;
  }

  private BadRecordException misfit(int position, Tuple row) {
    Column column = choice.exposed().column(position);
    String fault = "it is null, and is declared not null";
    if (!stored.isNull(position)) {
      String value = ValueText.of(stored, position);
      if (value.length() > LONGEST_VALUE_SHOWN) {
        value = value.substring(0, LONGEST_VALUE_SHOWN) + "...";
      }
      fault = "\"" + value + "\" does not fit " + column.type();
    }
    String remedy = "Declare another type with InputBuilder.type().";
    if (inherited) {
      remedy =
          plainConversion(position).convert(stored, position, row, position)
              ? InheritedType.remedy(column)
              : InheritedType.WIDEN_FIRST;
    }
    return new BadRecordException(
        choice.all().position(stored.column(position).name()) + 1,
        "column \"%s\": %s. %s".formatted(column.name(), fault, remedy));
  }
}
