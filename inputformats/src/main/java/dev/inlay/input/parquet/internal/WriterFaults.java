package dev.inlay.input.parquet.internal;

import dev.inlay.tuple.Kind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The versions of writers whose statistics are known to be wrong, by a footer's created_by. */
final class WriterFaults {
  private static final Pattern WRITER =
      Pattern.compile(
          "(parquet-mr|parquet-cpp-arrow|parquet-cpp)(?: version (\\d{1,9})\\.(\\d{1,9}))?");

  private WriterFaults() {}

  /** Whether this writer may have got any statistic of such a column wrong. */
  static boolean spoil(@Nullable String createdBy, Type physical, Kind kind) {
    Matcher writer = WRITER.matcher(createdBy == null ? "" : createdBy);
    if (!writer.lookingAt()) {
      return false;
    }
    boolean binary = physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
    boolean unsigned = binary || kind == Kind.UINT || kind == Kind.ULONG;
    if (writer.group(1).equals("parquet-mr")) {
      // PARQUET-251 overwrote binary bounds, and until PARQUET-686 was fixed all order was signed.
      return unsigned && isBefore(writer, 1, 10);
    }
    return (unsigned && isBefore(writer, 1, 3))
        // PARQUET-1655 compared a decimal's bytes as signed, one by one.
        || (binary && kind == Kind.DECIMAL && isBefore(writer, 4, 0))
        // A categorical column had no nulls counted (ARROW-12513), and later the bounds of its
        // first dictionary only.
        || (physical == Type.BYTE_ARRAY && isBefore(writer, 11, 0));
  }

  /** A version that cannot be read counts as old. */
  private static boolean isBefore(Matcher writer, int major, int minor) {
    if (writer.group(2) == null) {
      return true;
    }
    int found = Integer.parseInt(writer.group(2));
    return found < major || (found == major && Integer.parseInt(writer.group(3)) < minor);
  }
}
