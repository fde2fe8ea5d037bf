package dev.inlay.benchmarks;

import dev.inlay.tuple.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import nom.tam.fits.Fits;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** A format that Inlay reads with code of its own. The format's usual library writes the files. */
enum BinaryFormat {
  PARQUET,
  AVRO,
  FITS;

  /** The sample's rows in this format, written unless an earlier run did that. */
  Path fileOf(Sample sample) throws IOException {
    Path file = Path.of(sample.file() + "." + name().toLowerCase(Locale.ROOT));
    if (!Files.exists(file)) {
      Path unfinished = file.resolveSibling("unfinished");
      Files.deleteIfExists(unfinished);
      switch (this) {
        case PARQUET -> ParquetLibrary.PARQUET_AVRO.load(sample).writeTo(unfinished);
        case AVRO -> writeAvro(sample, unfinished);
        case FITS -> writeFits(sample, unfinished);
      }
      Files.move(unfinished, file);
    }
    return file;
  }

  private static void writeAvro(Sample sample, Path file) throws IOException {
    AvroRows avro = new AvroRows(sample.shape());
    try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(avro.schema))) {
      writer.create(avro.schema, file.toFile());
      for (GenericRecord row : avro.read(sample)) {
        writer.append(row);
      }
    }
  }

  /** FITS has no dates, so they are day numbers. */
  private static void writeFits(Sample sample, Path file) throws IOException {
    List<GenericRecord> rows = new AvroRows(sample.shape()).read(sample);
    Kind[] kinds = sample.shape().kinds();
    Object[] columns = new Object[kinds.length];
    for (int i = 0; i < kinds.length; i++) {
      int column = i;
      Stream<Object> values = rows.stream().map(row -> row.get(column));
      columns[i] =
          switch (kinds[i]) {
            case INT, DATE -> values.mapToInt(Integer.class::cast).toArray();
            case LONG -> values.mapToLong(Long.class::cast).toArray();
            case DOUBLE -> values.mapToDouble(Double.class::cast).toArray();
            default -> values.map(Object::toString).toArray(String[]::new);
          };
    }
    try (Fits fits = new Fits()) {
      fits.addHDU(Fits.makeHDU(columns));
      fits.write(file.toFile());
    }
  }
}
