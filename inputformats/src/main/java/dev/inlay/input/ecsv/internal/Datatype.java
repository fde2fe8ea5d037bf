package dev.inlay.input.ecsv.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.astropy.YamlHeader;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a column's datatype and subtype say.
 *
 * @param scalar the name of the innermost values' datatype
 * @param dimensions how deep arrays nest around them
 */
record Datatype(String scalar, int dimensions) {
  private static final Pattern SUBTYPE = Pattern.compile("(.+?) *(?:\\[([0-9nul, ]+)])?");

  /** NumPy's names for what astropy writes as plain text, though ECSV 1.0 does not list them. */
  private static final Pattern OTHER_TEXT =
      Pattern.compile("string|json|str|object|bytes|[<>|]?[US][0-9]*|(datetime|timedelta)64.*");

  static Datatype of(YamlHeader.Entry entry) throws DataException {
    if (scalarType(entry.datatype()) == null) {
      throw new DataException(
          "Column \"%s\" has the datatype %s, which is not one of ECSV's, such as int64 or string."
              .formatted(entry.name(), Excerpt.of(entry.datatype())));
    }
    Matcher subtype = SUBTYPE.matcher(entry.subtype());
    // The standard has readers fall back on the datatype if they do not know the subtype.
    if (!entry.datatype().equals("string")
        || entry.subtype().length() > 1000
        || !subtype.matches()
        || scalarType(subtype.group(1)) == null) {
      return new Datatype(entry.datatype(), 0);
    }
    boolean single = subtype.group(2) == null || subtype.group(1).equals("json");
    int dimensions = single ? 0 : subtype.group(2).split(",", -1).length;
    if (dimensions >= Type.MAX_DEPTH) {
      throw new DataException("Column \"" + entry.name() + "\" has too many dimensions.");
    }
    return new Datatype(subtype.group(1), dimensions);
  }

  /** The lengths in a subtype such as {@code float64[2,3]}, if all are fixed. */
  static List<Integer> shape(YamlHeader.Entry entry) {
    Matcher subtype = SUBTYPE.matcher(entry.subtype());
    List<String> lengths =
        subtype.matches() && subtype.group(2) != null
            ? List.of(subtype.group(2).replace(" ", "").split(",", -1))
            : List.of();
    return lengths.stream().allMatch(length -> length.matches("[1-9]\\d{0,8}"))
        ? lengths.stream().map(Integer::valueOf).toList()
        : List.of();
  }

  private static @Nullable Type scalarType(String name) {
    return switch (name) {
      case "bool" -> Type.BOOLEAN;
      case "int8" -> Type.BYTE;
      case "int16" -> Type.SHORT;
      case "int32" -> Type.INT;
      case "int64", "int" -> Type.LONG;
      case "uint8" -> Type.UBYTE;
      case "uint16" -> Type.USHORT;
      case "uint32" -> Type.UINT;
      case "uint64" -> Type.ULONG;
      case "float16", "float32" -> Type.FLOAT;
      case "float64", "float128", "float" -> Type.DOUBLE;
      case "complex64" -> complex(Type.FLOAT);
      case "complex128", "complex256" -> complex(Type.DOUBLE);
      case "json" -> Type.JSON;
      case "datetime64[D]" -> Type.DATE;
      case "datetime64[s]", "datetime64[ms]", "datetime64[us]" -> Type.TIMESTAMP;
      case "datetime64[ns]" -> Type.timestamp(Resolution.NANOS);
      default -> OTHER_TEXT.matcher(name).matches() ? Type.STRING : null;
    };
  }

  private static Type complex(Type part) {
    return Type.struct(Schema.of(Column.of("real", part), Column.of("imag", part)));
  }

  Type element() {
    return Objects.requireNonNull(scalarType(scalar));
  }

  Type type() {
    Type type = element();
    for (int level = 0; level < dimensions; level++) {
      type = Type.list(type);
    }
    return type;
  }
}
