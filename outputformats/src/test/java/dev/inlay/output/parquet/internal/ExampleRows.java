package dev.inlay.output.parquet.internal;

import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;

/** Reads a file with parquet-java's own record assembly, checking page checksums. */
final class ExampleRows {
  private ExampleRows() {}

  static List<Tuple> read(Path file, Schema schema) throws IOException {
    List<Tuple> rows = new ArrayList<>();
    try (ParquetReader<Group> reader =
        ParquetReader.builder(new GroupReadSupport(), new org.apache.hadoop.fs.Path(file.toUri()))
            .withConf(new Configuration(false))
            .usePageChecksumVerification()
            .build()) {
      for (Group group = reader.read(); group != null; group = reader.read()) {
        rows.add(fill(new Tuple(schema), group));
      }
    }
    return rows;
  }

  private static Tuple fill(Tuple row, Group group) {
    for (int i = 0; i < row.size(); i++) {
      value(group, i, row, i);
    }
    return row;
  }

  private static void value(Group group, int field, Values to, int at) {
    if (group.getFieldRepetitionCount(field) == 0) {
      return;
    }
    Kind kind = to.column(at).type().kind();
    if (kind == Kind.STRUCT) {
      fill(to.startStruct(at), group.getGroup(field, 0));
    } else if (kind.isNested()) {
      elements(group.getGroup(field, 0), to.startList(at), kind);
    } else {
      primitive(group, field, to, at);
    }
  }

  private static void elements(Group wrapper, ValueList list, Kind kind) {
    for (int i = 0; i < wrapper.getFieldRepetitionCount(0); i++) {
      if (kind == Kind.MAP) {
        fill(list.startStruct(list.add()), wrapper.getGroup(0, i));
      } else {
        value(wrapper.getGroup(0, i), 0, list, list.add());
      }
    }
  }

  private static void primitive(Group group, int field, Values to, int at) {
    Kind kind = to.column(at).type().kind();
    switch (group.getType().getType(field).asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> to.setBoolean(at, group.getBoolean(field, 0));
      case INT32 -> {
        int value = group.getInteger(field, 0);
        to.setLong(at, kind == Kind.UINT ? Integer.toUnsignedLong(value) : value);
      }
      case INT64 -> to.setLong(at, group.getLong(field, 0));
      case FLOAT -> to.setDouble(at, group.getFloat(field, 0));
      case DOUBLE -> to.setDouble(at, group.getDouble(field, 0));
      default -> {
        byte[] stored = group.getBinary(field, 0).getBytes();
        byte[] bytes = kind == Kind.DECIMAL ? new BigInteger(stored).toByteArray() : stored;
        to.setBytes(at, bytes, 0, bytes.length);
      }
    }
  }
}
