package dev.inlay.benchmarks;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import org.apache.avro.LogicalTypes;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;

/** Makes Avro records from a shape's fields. */
final class AvroRows {
  final org.apache.avro.Schema schema;
  private final Kind[] kinds;

  AvroRows(Shape shape) {
    kinds = shape.kinds();
    var fields = SchemaBuilder.record("row").fields();
    for (Column column : shape.schema().columns()) {
      fields = fields.name(column.name()).type(typeOf(column.type().kind())).noDefault();
    }
    schema = fields.endRecord();
  }

  private static org.apache.avro.Schema typeOf(Kind kind) {
    var types = SchemaBuilder.builder();
    return switch (kind) {
      case INT -> types.intType();
      case LONG -> types.longType();
      case DOUBLE -> types.doubleType();
      case DATE -> LogicalTypes.date().addToSchema(types.intType());
      default -> types.stringType();
    };
  }

  List<GenericRecord> read(Sample sample) throws IOException {
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(sample.file())) {
      return reader.stream()
          .skip(1)
          .map(record -> parse(record.getFields().toArray(String[]::new)))
          .toList();
    }
  }

  GenericRecord parse(String[] fields) {
    GenericRecord record = new GenericData.Record(schema);
    for (int i = 0; i < kinds.length; i++) {
      record.put(i, parse(kinds[i], fields[i]));
    }
    return record;
  }

  private static Object parse(Kind kind, String field) {
    return switch (kind) {
      case INT -> Integer.valueOf(field);
      case LONG -> Long.valueOf(field);
      case DOUBLE -> Double.valueOf(field);
      case DATE -> Integer.valueOf((int) LocalDate.parse(field).toEpochDay());
      default -> new Utf8(field);
    };
  }
}
