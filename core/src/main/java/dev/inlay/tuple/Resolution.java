package dev.inlay.tuple;

/** The length of one tick of a time, timestamp or duration. */
public enum Resolution {
  /** Written {@code ms}. */
  MILLIS("ms", 1_000),
  /** Written {@code us}; the default. */
  MICROS("us", 1_000_000),
  /** Written {@code ns}. */
  NANOS("ns", 1_000_000_000);

  final String symbol;
  private final long perSecond;

  Resolution(String symbol, long perSecond) {
    this.symbol = symbol;
    this.perSecond = perSecond;
  }

  /** Ticks in a second. */
  public long perSecond() {
    return perSecond;
  }

  /** Nanoseconds in a tick. */
  public long nanos() {
    return 1_000_000_000 / perSecond;
  }
}
