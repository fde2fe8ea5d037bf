package dev.inlay.input.parquet.internal;

import dev.inlay.input.internal.reader.HybridCalendar;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.value.LongRange;
import dev.inlay.internal.value.Utf8Check;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Type;
import org.jspecify.annotations.Nullable;

/** A column chunk's type, and the step from its physical values to what a tuple stores. */
record LeafType(Type type, Step step, @Nullable HybridCalendar calendar) {
  LeafType(Type type, Step step) {
    this(type, step, null);
  }

  /** Stands for a value that the type cannot hold, after a step that {@link #mayFail}. */
  static final long MISFIT = Long.MIN_VALUE;

  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long SECONDS_PER_DAY = 86_400;

  enum Step {
    NONE,
    NARROW,
    FLOAT,
    HALF_FLOAT,
    DECIMAL,
    INT96,
    SECONDS,
    TEXT
  }

  boolean mayFail() {
    return step == Step.INT96 || step == Step.SECONDS || step == Step.TEXT;
  }

  /** What is wrong with a {@link #MISFIT}. */
  String misfit() {
    return switch (step) {
      case TEXT ->
          "the text is not valid UTF-8. With InputBuilder.type(), the column can be read as bytes.";
      case INT96 ->
          "the value does not fit %s. With InputBuilder.type(), timestamp has more years, and timestamp(ns) more digits."
              .formatted(type);
      default -> "the value does not fit " + type + ".";
    };
  }

  /** Converts in place. Bytes are given as {@link Slices} of the array. */
  void convert(long[] values, int count, byte[] array) {
    takeStep(values, count, array);
    for (int i = 0; calendar != null && i < count; i++) {
      values[i] = values[i] == MISFIT ? MISFIT : calendar.rebase(values[i], type);
    }
  }

  private void takeStep(long[] values, int count, byte[] array) {
    switch (step) {
      case NONE -> {}
      case NARROW -> narrow(values, count);
      case FLOAT -> {
        for (int i = 0; i < count; i++) {
          values[i] = Double.doubleToRawLongBits(Float.intBitsToFloat((int) values[i]));
        }
      }
      case TEXT -> markBadText(values, count, array);
      default -> {
        for (int i = 0; i < count; i++) {
          values[i] = convert(values[i], array);
        }
      }
    }
  }

  private long convert(long value, byte[] array) {
    int at = Slices.offset(value);
    return switch (step) {
      case DECIMAL -> Bytes.twosComplement(array, at, Slices.length(value));
      case HALF_FLOAT -> Double.doubleToRawLongBits(half(array[at + 1] << 8 | (array[at] & 0xFF)));
      case INT96 -> ticks(Bytes.intLe(array, at + Long.BYTES), Bytes.longLe(array, at));
      default -> Math.abs(value / 1000) < Long.MAX_VALUE / 1_000_000 ? value * 1000 : MISFIT;
    };
  }

  private void narrow(long[] values, int count) {
    LongRange range = LongRange.of(type);
    int spare = Long.numberOfLeadingZeros(range.greatest() - range.least());
    long mask = range.least() == 0 ? range.greatest() : -1;
    for (int i = 0; i < count; i++) {
      values[i] = (values[i] << spare >> spare) & mask;
    }
  }

  private static void markBadText(long[] values, int count, byte[] array) {
    for (int i = 0; i < count; i++) {
      if (!Utf8Check.isValid(array, Slices.offset(values[i]), Slices.length(values[i]))) {
        values[i] = MISFIT;
      }
    }
  }

  private static double half(int bits) {
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    double magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb((double) (fraction | 0x400), exponent - 25);
        };
    return bits < 0 ? -magnitude : magnitude;
  }

  private long ticks(int julianDay, long nanos) {
    Resolution resolution = type.resolution();
    long days = julianDay - JULIAN_DAY_OF_1970;
    long perDay = SECONDS_PER_DAY * resolution.perSecond();
    long withinDay = nanos / resolution.nanos();
    // The sum may wrap around on the way, so its size is judged apart from its digits.
    double estimate = (double) days * (double) perDay + (double) withinDay;
    long ticks = days * perDay + withinDay;
    boolean fits = Math.abs(estimate - (double) ticks) < 0x1p62;
    return fits && nanos % resolution.nanos() == 0 ? ticks : MISFIT;
  }
}
