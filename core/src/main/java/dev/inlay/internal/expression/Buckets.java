package dev.inlay.internal.expression;

import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.internal.value.CommonType;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Functions that put values in groups or in another order, as Iceberg's specification defines them.
 */
final class Buckets {
  private Buckets() {}

  static Term bucket(Term term, Term count) {
    Type type = term.type();
    Operands.require(
        !type.kind().isNested() && type.storage() != Storage.DOUBLE && type.kind() != Kind.BOOLEAN,
        "a value that can be hashed",
        term);
    int buckets = positive(count);
    return term.then(
        Type.INT,
        (value, result) -> result.setLong(0, (hash(value, type) & Integer.MAX_VALUE) % buckets));
  }

  private static int hash(Tuple value, Type type) {
    byte[] bytes;
    if (type.kind() == Kind.DECIMAL) {
      bytes = Operands.exact(value).unscaledValue().toByteArray();
    } else if (type.storage() == Storage.BYTES) {
      return MurmurHash3.hash32x86(
          value.bytesArray(0), value.bytesOffset(0), value.bytesLength(0), 0);
    } else {
      bytes = new byte[Long.BYTES];
      // A timestamp counts in microseconds, whatever its own tick.
      long nanos =
          Operands.isTimestamp(type) || type.kind() == Kind.TIME ? type.resolution().nanos() : 1000;
      Bytes.putLongLe(
          bytes,
          0,
          nanos < 1000 ? Math.floorDiv(value.getLong(0), 1000) : value.getLong(0) * (nanos / 1000));
    }
    return MurmurHash3.hash32x86(bytes, 0, bytes.length, 0);
  }

  /**
   * A number down to a multiple of so many of its last digit; text and bytes to their first so
   * many.
   */
  static Term truncate(Term term, Term size) {
    int width = positive(size);
    Type type = term.type();
    if (type.kind().isText()) {
      return TextFunctions.substring(term, Term.constant(Type.LONG, 0), size);
    }
    if (type.kind() == Kind.BYTES) {
      return term.then(
          type,
          (value, result) ->
              result.setBytes(
                  0,
                  value.bytesArray(0),
                  value.bytesOffset(0),
                  Math.min(width, value.bytesLength(0))));
    }
    if (type.kind() == Kind.DECIMAL) {
      return term.then(
          CommonType.decimal(CommonType.wholeDigits(type) + 1, type.scale()),
          (value, result) -> {
            BigInteger unscaled = Operands.exact(value).unscaledValue();
            result.set(
                0,
                new BigDecimal(
                    unscaled.subtract(unscaled.mod(BigInteger.valueOf(width))), type.scale()));
          });
    }
    return Operands.whole(term)
        .then(
            Type.LONG,
            (value, result) ->
                result.setLong(
                    0,
                    Math.subtractExact(value.getLong(0), Math.floorMod(value.getLong(0), width))));
  }

  /** Bytes whose order is the reverse of the values'. */
  static Term descending(Term term) {
    Schema one = Schema.of(Column.of("value", term.type()));
    KeyEncoder encoder = new KeyEncoder(one, one.names());
    ByteSink key = new ByteSink();
    return term.then(
        Type.BYTES,
        (value, result) -> {
          key.clear();
          encoder.encode(value, key);
          for (int i = 0; i < key.size(); i++) {
            key.array()[i] = (byte) ~key.array()[i];
          }
          result.setBytes(0, key.array(), 0, key.size());
        });
  }

  private static int positive(Term term) {
    if (!(term.literal() instanceof Number number)
        || term.kind() != Kind.LONG
        || number.longValue() < 1
        || number.longValue() > Integer.MAX_VALUE) {
      throw new UsageException("The second argument is a whole number from 1.");
    }
    return number.intValue();
  }
}
