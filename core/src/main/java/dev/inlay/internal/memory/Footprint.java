package dev.inlay.internal.memory;

import dev.inlay.index.Key;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Sizes in memory that several parts of a job claim. The factors are from heap histograms. */
public final class Footprint {
  /** A column's place in a task's schemas, configuration, parsers and tuples. */
  public static final long COLUMN = 1200;

  /** A bound as a key, and as JSON in a buffer that doubles and is then copied. */
  private static final int BOUND_COPIES = 4;

  private Footprint() {}

  /** The columns, with each field of a struct counted as one. */
  public static int leaves(Schema schema) {
    return schema.columns().stream().mapToInt(column -> leaves(column.type())).sum();
  }

  private static int leaves(Type type) {
    if (!type.kind().isNested()) {
      return 1;
    }
    return type.kind() == Kind.STRUCT ? leaves(type.fields()) : leaves(type.element().type());
  }

  public static String table(int columns) {
    return String.format(Locale.ROOT, "A table of %,d columns", columns);
  }

  /** Claims so many copies of a row, or of a batch that one row may fill. */
  public static void claimRow(Claims.Use use, long bytes, int copies) {
    if (bytes >= Claims.SMALL) {
      Claims.claim(use, bytes * copies, () -> "A row of " + ByteSizes.format(bytes));
    }
  }

  /** The size of a bound's text and bytes in a manifest. */
  public static long ofBound(@Nullable Key key) {
    long bytes = 0;
    for (int i = 0; key != null && i < key.size(); i++) {
      if (key.get(i) instanceof String text) {
        bytes += text.chars().mapToLong(c -> c >= ' ' && c < 0x7F ? 1 : "\\u0000".length()).sum();
      } else if (key.get(i) instanceof byte[] binary) {
        bytes += 2L * binary.length;
      }
    }
    return bytes;
  }

  /** Claims what it takes to write bounds of this size, which are one part in so many of all. */
  public static void claimBounds(long bytes, int files, double parts) {
    Claims.claim(
        Claims.Use.BOUNDS,
        bytes * BOUND_COPIES,
        (long) (parts * (double) bytes * BOUND_COPIES),
        () ->
            String.format(
                Locale.ROOT,
                "The manifest holds each file's least and greatest key, so choose shorter keys or fewer files. With %s of keys for the first %,d files it",
                ByteSizes.format(bytes),
                files));
  }
}
