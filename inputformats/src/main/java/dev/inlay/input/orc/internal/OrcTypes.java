package dev.inlay.input.orc.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** The types of an ORC file's columns. */
final class OrcTypes {
  private OrcTypes() {}

  /**
   * An ORC timestamp has nanoseconds and any year, and Inlay's have one or the other. A column gets
   * nanoseconds if its first rows use them, or if the user declares so.
   */
  static Schema schema(OrcFile file, ReadOptions options) throws IOException {
    TypeDescription root = file.reader.getSchema();
    boolean[] moments = new boolean[root.getMaximumId() + 1];
    root.getChildren().forEach(column -> moments[column.getId()] = isMoment(column));
    VectorizedRowBatch first =
        root.getChildren().stream().anyMatch(OrcTypes::isMoment) ? file.firstRows(moments) : null;
    Schema declared = options.find(SharedOptions.SCHEMA).orElse(Schema.of());
    List<Column> columns = new ArrayList<>();
    for (TypeDescription column : root.getChildren()) {
      String name = root.getFieldNames().get(columns.size());
      Type fine = type(column, Resolution.NANOS, 0);
      boolean nanos =
          Stream.of(options.get(SharedOptions.TYPES), declared)
                  .anyMatch(
                      types -> types.find(name) >= 0 && types.column(name).type().equals(fine))
              || (first != null
                  && isMoment(column)
                  && hasNanos((TimestampColumnVector) first.cols[columns.size()], first.size));
      columns.add(Column.of(name, nanos ? fine : type(column, Resolution.MICROS, 0)));
    }
    return Schema.of(columns);
  }

  private static boolean isMoment(TypeDescription type) {
    return type.getCategory() == TypeDescription.Category.TIMESTAMP
        || type.getCategory() == TypeDescription.Category.TIMESTAMP_INSTANT;
  }

  private static boolean hasNanos(TimestampColumnVector moments, int rows) {
    return IntStream.range(0, moments.isRepeating ? Math.min(1, rows) : rows)
        .anyMatch(
            row ->
                (moments.noNulls || !moments.isNull[row])
                    && moments.nanos[row] % Resolution.MICROS.nanos() != 0);
  }

  private static Type type(TypeDescription orc, Resolution tick, int depth) throws DataException {
    if (depth >= Type.MAX_DEPTH / 2) {
      throw new DataException("Its types nest more than " + Type.MAX_DEPTH / 2 + " deep.");
    }
    List<Column> inner = new ArrayList<>();
    for (TypeDescription child :
        Objects.requireNonNullElse(orc.getChildren(), List.<TypeDescription>of())) {
      String name =
          orc.getCategory() == TypeDescription.Category.STRUCT
              ? orc.getFieldNames().get(inner.size())
              : "field" + inner.size();
      inner.add(Column.of(name, type(child, tick, depth + 1)));
    }
    return switch (orc.getCategory()) {
      case BOOLEAN -> Type.BOOLEAN;
      case BYTE -> Type.BYTE;
      case SHORT -> Type.SHORT;
      case INT -> Type.INT;
      case LONG -> Type.LONG;
      case FLOAT -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case STRING, VARCHAR, CHAR -> Type.STRING;
      case BINARY -> Type.BYTES;
      case DECIMAL -> Type.decimal(orc.getPrecision(), orc.getScale());
      case DATE -> Type.DATE;
      case TIMESTAMP -> Type.timestamp(tick);
      case TIMESTAMP_INSTANT -> Type.timestampTz(tick);
      case LIST -> Type.list(inner.get(0).type());
      case MAP -> Type.map(inner.get(0).type(), inner.get(1).type());
      case STRUCT, UNION -> Type.struct(Schema.of(inner));
    };
  }
}
