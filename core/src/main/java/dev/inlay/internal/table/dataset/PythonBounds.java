package dev.inlay.internal.table.dataset;

import dev.inlay.index.Key;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Schema;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** padawan's bounds pass through Python's times, which drop the digits past a microsecond. */
final class PythonBounds {
  private static final int DROPPED_NANOS = 999;

  private PythonBounds() {}

  /** Bounds that enclose the keys, whatever those digits were. */
  static Partition widen(Partition file, Schema index) {
    return new Partition(
        file.file(),
        file.rows(),
        widen(file.lower(), index, /* upward= */ false),
        widen(file.upper(), index, /* upward= */ true),
        file.sorted(),
        file.bytes(),
        file.crc32c());
  }

  private static @Nullable Key widen(@Nullable Key bound, Schema index, boolean upward) {
    if (bound == null) {
      return null;
    }
    @Nullable Object[] values = bound.values().toArray();
    for (int i = 0; i < values.length; i++) {
      if (index.column(i).type().resolution() == Resolution.NANOS) {
        values[i] = widen(values[i], upward);
      }
    }
    return Key.of(values);
  }

  private static @Nullable Object widen(@Nullable Object value, boolean upward) {
    if (value instanceof Duration span) {
      // Dropping digits may move a negative span up.
      return span.plusNanos(upward ? DROPPED_NANOS : span.toMillis() > 0 ? 0 : -DROPPED_NANOS);
    }
    return upward && value instanceof Temporal time
        ? time.plus(DROPPED_NANOS, ChronoUnit.NANOS)
        : value;
  }
}
