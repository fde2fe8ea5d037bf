package dev.inlay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.TupleReader;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.time.LocalDate;
import org.apache.parquet.io.api.Binary;

/** Folds every value that a reader gives into one number, so that none can be skipped. */
final class Digest {
  private final boolean readsText;
  private long value;

  /**
   * A timed run takes only the length of text, since hashing it is no part of reading. Spaces at
   * its end do not count, as FITS cannot keep them.
   */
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
    add(readsText ? text.stripTrailing().hashCode() : text.length());
  }

  void addText(byte[] bytes, int offset, int length) {
    add(readsText ? new String(bytes, offset, length, UTF_8).stripTrailing().hashCode() : length);
  }

  void addText(Binary text) {
    add(readsText ? text.toStringUsingUTF8().stripTrailing().hashCode() : text.length());
  }

  void addRows(TupleReader reader, Kind[] kinds, boolean makesStrings) throws IOException {
    for (Tuple row = reader.next(); row != null; row = reader.next()) {
      for (int i = 0; i < kinds.length; i++) {
        if (kinds[i] == Kind.DOUBLE) {
          addDouble(row.getDouble(i));
        } else if (kinds[i] != Kind.STRING) {
          add(row.getLong(i));
        } else if (makesStrings) {
          addText(row.getString(i));
        } else {
          addText(row.bytesArray(i), row.bytesOffset(i), row.bytesLength(i));
        }
      }
    }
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
