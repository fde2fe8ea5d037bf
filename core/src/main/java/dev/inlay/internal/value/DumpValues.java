package dev.inlay.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.text.DumpDialect;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link DumpDialect} spells values otherwise than {@link ValueText} does. Escapes are not
 * its concern.
 */
public final class DumpValues {
  private DumpValues() {}

  /** Whether values of a kind need {@link #parser} and {@link #bytes}. */
  public static boolean differs(DumpDialect dialect, Kind kind) {
    boolean moment = kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ;
    return switch (dialect) {
      case POSTGRES -> kind == Kind.BOOLEAN || kind == Kind.LIST;
      case MYSQL -> moment || kind == Kind.BOOLEAN || kind == Kind.BYTES;
      case HIVE -> moment || kind.isNested() || kind == Kind.BYTES;
      case SPARK -> false;
    };
  }

  /** A parser for a type whose usual one does not take the dialect's spelling; otherwise null. */
  public static @Nullable ValueParser parser(DumpDialect dialect, Type type, Spelling spelling) {
    Kind kind = type.kind();
    return switch (dialect) {
      case POSTGRES -> kind == Kind.LIST ? new PostgresArrays(type, spelling) : null;
      case MYSQL -> kind == Kind.BYTES ? ValueParsers.TEXT : null;
      case HIVE -> kind.isNested() || kind == Kind.BYTES ? HiveValues.parser(type, spelling) : null;
      case SPARK -> null;
    };
  }

  /** A value that is not null, as the dialect spells it. */
  public static byte[] bytes(DumpDialect dialect, Values from, int at) throws DataException {
    Kind kind = from.column(at).type().kind();
    if (dialect == DumpDialect.MYSQL && kind == Kind.BYTES) {
      return (byte[]) requireNonNull(from.get(at));
    }
    if (dialect == DumpDialect.POSTGRES && kind == Kind.LIST) {
      return PostgresArrays.text(from.getList(at)).getBytes(UTF_8);
    }
    return (dialect == DumpDialect.HIVE && kind.isNested()
            ? HiveValues.nestedText(from, at)
            : scalarText(dialect, from, at))
        .getBytes(UTF_8);
  }

  static String scalarText(DumpDialect dialect, Values from, int at) {
    Kind kind = from.column(at).type().kind();
    if (!differs(dialect, kind)) {
      return ValueText.of(from, at);
    }
    if (kind == Kind.BOOLEAN) {
      return String.valueOf(
          (dialect == DumpDialect.POSTGRES ? "ft" : "01").charAt(from.getBoolean(at) ? 1 : 0));
    }
    // Neither MySQL nor Hive takes a zone, so an instant is given in UTC.
    return kind == Kind.BYTES
        ? Base64.getEncoder().encodeToString((byte[]) requireNonNull(from.get(at)))
        : ValueText.of(from, at).replace('T', ' ').replace("Z", "");
  }
}
