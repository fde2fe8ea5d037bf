package dev.inlay.internal.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.tuple.Column;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A parser for each type. Each reads back what {@link ValueText} writes. */
public final class ValueParsers {
  /** Text, borrowed as it is. */
  public static final ValueParser TEXT = ValueParsers::borrow;

  private static final String[] TRUE = {"true", "t", "yes", "y"};
  private static final String[] FALSE = {"false", "f", "no", "n"};
  private static final int UUID_LENGTH = 36;

  private ValueParsers() {}

  /**
   * A new parser. For a type that is not text, blanks around a value do not count and blanks alone
   * are null; for numbers and dates, so are words such as {@code NA}.
   */
  public static ValueParser of(Type type, Spelling spelling) {
    return switch (type.kind()) {
      case STRING -> TEXT;
      case ENUM -> symbol(type);
      case BYTES -> ValueParsers::binary;
      case JSON -> JsonValues::parseDocument;
      case LIST, STRUCT, MAP -> stripped(new JsonValues(type), false);
      case NULL -> stripped((bytes, from, to, into, position) -> false, true);
      case BOOLEAN -> stripped(ValueParsers::bool, false);
      case UUID -> stripped(ValueParsers::uuid, false);
      case DURATION -> stripped(duration(type.resolution()), true);
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> stripped(temporal(type, spelling), true);
      case BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT, ULONG, FLOAT, DOUBLE, DECIMAL ->
          stripped(NumberParsers.of(type, spelling), true);
    };
  }

  /** The value that text spells, as {@link Values#get} gives it; or null if it spells none. */
  public static @Nullable Object parse(String text, Type type) {
    Tuple holder = new Tuple(Schema.of(Column.of("value", type)));
    byte[] bytes = text.getBytes(UTF_8);
    return of(type, Spelling.STANDARD).parse(bytes, 0, bytes.length, holder, 0)
        ? holder.get(0)
        : null;
  }

  private static ValueParser stripped(ValueParser parser, boolean missingWords) {
    return (bytes, from, to, into, position) -> {
      int start = Ascii.skipBlanks(bytes, from, to);
      int end = Ascii.dropBlanks(bytes, start, to);
      if (start < end && parser.parse(bytes, start, end, into, position)) {
        return true;
      }
      into.setNull(position);
      return start == end || (missingWords && Ascii.isMissing(bytes, start, end));
    };
  }

  private static boolean borrow(byte[] bytes, int from, int to, Values into, int position) {
    into.borrowBytes(position, bytes, from, to - from);
    return true;
  }

  private static ValueParser symbol(Type type) {
    byte[][] symbols =
        type.symbols().stream().map(symbol -> symbol.getBytes(UTF_8)).toArray(byte[][]::new);
    return (bytes, from, to, into, position) -> {
      for (byte[] symbol : symbols) {
        if (Arrays.equals(symbol, 0, symbol.length, bytes, from, to)) {
          return borrow(symbol, 0, symbol.length, into, position);
        }
      }
      return false;
    };
  }

  private static boolean bool(byte[] bytes, int from, int to, Values into, int position) {
    for (int i = 0; i < TRUE.length; i++) {
      boolean yes = Ascii.isWord(bytes, from, to, TRUE[i]);
      if (yes || Ascii.isWord(bytes, from, to, FALSE[i])) {
        into.setBoolean(position, yes);
        return true;
      }
    }
    into.setBoolean(position, bytes[from] == '1');
    return to - from == 1 && (bytes[from] == '0' || bytes[from] == '1');
  }

  /** Hex digits after {@code \x}; any other text stands for its own bytes. */
  private static boolean binary(byte[] bytes, int from, int to, Values into, int position) {
    if (to - from < 2 || bytes[from] != '\\' || bytes[from + 1] != 'x') {
      return borrow(bytes, from, to, into, position);
    }
    return hex(new String(bytes, from + 2, to - from - 2, ISO_8859_1), into, position);
  }

  private static boolean uuid(byte[] bytes, int from, int to, Values into, int position) {
    if (to - from != UUID_LENGTH) {
      return false;
    }
    for (int dash = 8; dash <= 23; dash += 5) {
      if (bytes[from + dash] != '-') {
        return false;
      }
    }
    String digits = new String(bytes, from, UUID_LENGTH, ISO_8859_1).replace("-", "");
    return digits.length() == UUID_LENGTH - 4 && hex(digits, into, position);
  }

  private static boolean hex(String digits, Values into, int position) {
    try {
      byte[] value = HexFormat.of().parseHex(digits);
      return borrow(value, 0, value.length, into, position);
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private static ValueParser duration(Resolution resolution) {
    Duration tick = Duration.ofNanos(resolution.nanos());
    return (bytes, from, to, into, position) -> {
      try {
        Duration value = Duration.parse(new String(bytes, from, to - from, ISO_8859_1));
        into.setLong(position, value.dividedBy(tick));
        return value.toNanosPart() % resolution.nanos() == 0;
      } catch (DateTimeException | ArithmeticException e) {
        return false;
      }
    };
  }

  private static ValueParser temporal(Type type, Spelling spelling) {
    DateText text = new DateText(spelling.datePatterns());
    return (bytes, from, to, into, position) -> {
      if (!text.scanDeclared(bytes, from, to)) {
        return false;
      }
      long value = text.stored(type, spelling.dayOrder());
      into.setLong(position, value);
      if (value != DateText.NONE) {
        return true;
      }
      // NONE is also the very first tick that a timestamp can hold.
      Object exact = text.keyValue(type.kind());
      return exact != null && Conversions.set(exact, into, position);
    };
  }
}
