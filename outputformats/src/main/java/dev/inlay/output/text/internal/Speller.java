package dev.inlay.output.text.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.UUID;

/** Spells values as {@link ValueText} does, the common types without making an object for each. */
public final class Speller {
  private static final int SECONDS_PER_DAY = 86_400;
  private static final int NANO_DIGITS = 9;

  /** Appends the text of one column's value, which is not null. */
  public interface Spelling {
    void spell(Tuple row, int at, ByteSink out);
  }

  private final StringBuilder digits = new StringBuilder();
  private final Numerals numerals = new Numerals();

  public Spelling of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> (row, at, out) -> copy(fresh().append(row.getBoolean(at)), out);
      case BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT ->
          (row, at, out) -> out.setSize(Numerals.integer(row.getLong(at), room(out), out.size()));
      case FLOAT -> (row, at, out) -> copy(ValueText.ofFloat(row.getFloat(at)), out);
      case DOUBLE ->
          (row, at, out) -> out.setSize(Numerals.real(row.getDouble(at), room(out), out.size()));
      case DECIMAL ->
          type.storage() == Storage.LONG
              ? (row, at, out) -> decimal(row.getLong(at), type.scale(), out)
              : Speller::general;
      case DATE -> (row, at, out) -> date(row.getLong(at), out);
      case TIMESTAMP -> (row, at, out) -> timestamp(row, at, type.resolution(), false, out);
      case TIMESTAMPTZ -> (row, at, out) -> timestamp(row, at, type.resolution(), true, out);
      case NULL, ULONG, STRING, ENUM, JSON, BYTES, UUID -> Speller::general;
      case TIME, DURATION, LIST, STRUCT, MAP -> Speller::general;
    };
  }

  private StringBuilder fresh() {
    digits.setLength(0);
    return digits;
  }

  private static void copy(CharSequence ascii, ByteSink out) {
    byte[] bytes = out.reserve(ascii.length());
    int size = out.size();
    for (int i = 0; i < ascii.length(); i++) {
      bytes[size + i] = (byte) ascii.charAt(i);
    }
    out.setSize(size + ascii.length());
  }

  private static void general(Tuple row, int at, ByteSink out) {
    byte[] text = ValueText.of(row, at).getBytes(UTF_8);
    out.put(text, 0, text.length);
  }

  private void decimal(long unscaled, int scale, ByteSink out) {
    int sign = unscaled < 0 ? 1 : 0;
    fresh().append(unscaled);
    while (digits.length() - sign <= scale) {
      digits.insert(sign, '0');
    }
    copy(scale == 0 ? digits : digits.insert(digits.length() - scale, '.'), out);
  }

  private static byte[] room(ByteSink out) {
    return out.reserve(Numerals.ROOM);
  }

  private void date(long epochDay, ByteSink out) {
    out.setSize(numerals.date(epochDay, room(out), out.size()));
  }

  private void timestamp(Tuple row, int at, Resolution unit, boolean utc, ByteSink out) {
    long seconds = Math.floorDiv(row.getLong(at), unit.perSecond());
    long day = Math.floorDiv(seconds, SECONDS_PER_DAY);
    if (!Numerals.hasFourDigitYear(day)) {
      general(row, at, out);
      return;
    }
    date(day, out);
    int time = Math.floorMod(seconds, SECONDS_PER_DAY);
    padded('T', time / 3600, 2, out);
    padded(':', time / 60 % 60, 2, out);
    padded(':', time % 60, 2, out);
    int fraction = (int) (Math.floorMod(row.getLong(at), unit.perSecond()) * unit.nanos());
    if (fraction > 0) {
      // An Instant prints its fraction in groups of three digits.
      int step = utc ? 1000 : 10;
      int width = NANO_DIGITS;
      for (; fraction % step == 0; fraction /= step) {
        width -= utc ? 3 : 1;
      }
      padded('.', fraction, width, out);
    }
    if (utc) {
      out.put('Z');
    }
  }

  private static void padded(char before, int value, int width, ByteSink out) {
    out.put(before);
    padded(value, width, out);
  }

  private static void padded(int value, int width, ByteSink out) {
    byte[] bytes = out.reserve(width);
    int rest = value;
    for (int i = out.size() + width - 1; i >= out.size(); i--, rest /= 10) {
      bytes[i] = (byte) ('0' + rest % 10);
    }
    out.setSize(out.size() + width);
  }
}
