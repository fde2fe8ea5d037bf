package dev.inlay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.tuple.Kind;
import java.time.LocalDate;

/** Folds every value that a reader gives into one number, so that none can be skipped. */
final class Digest {
  private final boolean readsText;
  private long value;

  /** A timed run takes only the length of text, since hashing it is no part of reading. */
  Digest(boolean readsText) {
    this.readsText = readsText;
  }

  long value() {
    return value;
  }

  void add(long number) {
    value = 31 * value + number;
  }

  void addDouble(double number) {
    add(Double.doubleToRawLongBits(number));
  }

  void addText(String text) {
    add(readsText ? text.hashCode() : text.length());
  }

  void addText(byte[] bytes, int offset, int length) {
    add(readsText ? new String(bytes, offset, length, UTF_8).hashCode() : length);
  }

  /** Converts a field as the JDK does. */
  void parse(Kind kind, String field) {
    switch (kind) {
      case INT -> add(Integer.parseInt(field));
      case LONG -> add(Long.parseLong(field));
      case DOUBLE -> addDouble(Double.parseDouble(field));
      case DATE -> add(LocalDate.parse(field).toEpochDay());
      default -> addText(field);
    }
  }

  void parse(Kind[] kinds, String[] fields) {
    for (int i = 0; i < kinds.length; i++) {
      parse(kinds[i], fields[i]);
    }
  }
}
