package dev.inlay.input.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.reader.ForwardingReader;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes nulls of the values that stand for them, also inside lists and structs. */
public final class SentinelReader extends ForwardingReader {
  /** Works on one value that is not null. */
  private interface Sieve {
    void sift(Values values, int at);
  }

  private final List<String> words;
  private final boolean siftsText;
  private final boolean nan;
  private final Sieve[] sieves;

  private SentinelReader(
      RowReader source, Schema columns, List<String> words, boolean siftsText, boolean nan) {
    super(source);
    this.words = words;
    this.nan = nan;
    this.siftsText = siftsText;
    sieves = sieves(columns);
  }

  /** Whether stored values may be read as null, so that bounds and counts of nulls say nothing. */
  public static boolean areGiven(ReadOptions options) {
    return options.get(SharedOptions.NAN_AS_NULL) || !options.get(CellOptions.NULL).isEmpty();
  }

  /**
   * A format of text has matched the null strings itself, where it could still tell what was
   * quoted. If it has types, its numbers are matched by value too.
   */
  public static RowReader of(RowReader source, Format format, Schema columns, ReadOptions options) {
    if (!areGiven(options)) {
      return source;
    }
    boolean isText = format.options().contains(CellOptions.NULL);
    List<String> words =
        isText && format instanceof InferringFormat ? List.of() : options.get(CellOptions.NULL);
    boolean nan = options.get(SharedOptions.NAN_AS_NULL);
    return words.isEmpty() && !nan
        ? source
        : new SentinelReader(source, columns, words, !isText, nan);
  }

  /** The columns as they are once any value may be null. */
  public static Schema nullable(Schema columns) {
    return Schema.of(
        columns.columns().stream()
            .map(column -> column.withType(nullable(column.type())).withNullable(true))
            .toList());
  }

  private static Type nullable(Type type) {
    return type.kind() == Kind.LIST
        ? Type.list(nullable(type.element().type()))
        : type.kind() == Kind.STRUCT ? Type.struct(nullable(type.fields())) : type;
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    boolean found = source.next(row);
    if (found) {
      sift(sieves, row);
    }
    return found;
  }

  private Sieve[] sieves(Schema columns) {
    return columns.columns().stream().map(this::sieve).toArray(Sieve[]::new);
  }

  private static void sift(Sieve[] sieves, Values values) {
    for (int at = 0; at < values.size(); at++) {
      if (!values.isNull(at)) {
        sieves[Math.min(at, sieves.length - 1)].sift(values, at);
      }
    }
  }

  private Sieve sieve(Column column) {
    Type type = column.type();
    if (type.kind() == Kind.LIST) {
      Sieve[] element = {sieve(type.element())};
      return (values, at) -> sift(element, values.getList(at));
    }
    if (type.kind() == Kind.STRUCT) {
      Sieve[] fields = sieves(type.fields());
      return (values, at) -> sift(fields, values.getStruct(at));
    }
    List<Tuple> sentinels = new ArrayList<>();
    // A boolean is spelled 0 or N too, which nobody means by a sentinel.
    for (String word :
        type.kind() == Kind.BOOLEAN
                || type.kind() == Kind.MAP
                || (type.kind().isText() && !siftsText)
            ? List.<String>of()
            : words) {
      Tuple holder = new Tuple(Schema.of(Column.of("value", type)));
      byte[] text = word.getBytes(UTF_8);
      if (ValueParsers.of(type, Spelling.STANDARD).parse(text, 0, text.length, holder, 0)
          && !holder.isNull(0)) {
        sentinels.add(holder);
      }
    }
    boolean testsNan = nan && type.storage() == Storage.DOUBLE;
    return (values, at) -> {
      boolean isSentinel = testsNan && Double.isNaN(values.getDouble(at));
      for (Tuple sentinel : sentinels) {
        isSentinel |= isSame(type.storage(), values, at, sentinel);
      }
      if (isSentinel) {
        values.setNull(at);
      }
    };
  }

  private static boolean isSame(Storage storage, Values values, int at, Tuple sentinel) {
    return switch (storage) {
      case LONG -> values.getLong(at) == sentinel.getLong(0);
      case DOUBLE -> Double.compare(values.getDouble(at), sentinel.getDouble(0)) == 0;
      case BYTES ->
          values.bytesLength(at) == sentinel.bytesLength(0)
              && Arrays.equals(
                  values.bytesArray(at),
                  values.bytesOffset(at),
                  values.bytesOffset(at) + values.bytesLength(at),
                  sentinel.bytesArray(0),
                  sentinel.bytesOffset(0),
                  sentinel.bytesOffset(0) + sentinel.bytesLength(0));
      case NONE, LIST, STRUCT -> false;
    };
  }
}
