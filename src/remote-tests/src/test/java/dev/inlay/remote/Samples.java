package dev.inlay.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import nom.tam.fits.BinaryTable;
import nom.tam.fits.BinaryTable.ColumnDesc;
import nom.tam.fits.Fits;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Tables of the columns id and name, written by other libraries than Inlay. */
final class Samples {
  private Samples() {}

  /** The header, and the rows with ids in this range. */
  static List<String> lines(int from, int to) {
    List<String> lines = new ArrayList<>(List.of("id,name"));
    IntStream.range(from, to).forEach(id -> lines.add(id + ",star" + id));
    return lines;
  }

  /** Compressed, if its name says so. */
  static Path csv(Path file, int from, int to) throws IOException {
    Files.createDirectories(file.getParent());
    try (OutputStream stored = Files.newOutputStream(file);
        OutputStream out =
            file.toString().endsWith(".gz")
                ? new GZIPOutputStream(stored)
                : file.toString().endsWith(".bz2")
                    ? new BZip2CompressorOutputStream(stored)
                    : stored) {
      out.write((String.join("\n", lines(from, to)) + "\n").getBytes(UTF_8));
    }
    return file;
  }

  static Path parquet(Path file, int from, int to) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute(
          "COPY (SELECT range AS id, 'star' || range AS name FROM range(%d, %d)) TO '%s' (ROW_GROUP_SIZE 2048)"
              .formatted(from, to, file));
    }
    return file;
  }

  static Path avro(Path file, int from, int to) throws IOException {
    Schema schema =
        SchemaBuilder.record("star").fields().requiredLong("id").requiredString("name").endRecord();
    try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(schema))) {
      writer.setSyncInterval(4096).create(schema, file.toFile());
      for (long id = from; id < to; id++) {
        writer.append(
            new GenericRecordBuilder(schema).set("id", id).set("name", "star" + id).build());
      }
    }
    return file;
  }

  /** In place of the name, a variable-length array that holds the id {@code 1 + id % 3} times. */
  static Path fits(Path file, int rows) throws IOException {
    BinaryTable table = new BinaryTable();
    table.addColumn(ColumnDesc.createForScalars(int.class).name("id"));
    table.addColumn(ColumnDesc.createForVariableSize(int.class).name("seen"));
    for (int id = 0; id < rows; id++) {
      int value = id;
      table.addRowEntries(id, IntStream.generate(() -> value).limit(1 + id % 3).toArray());
    }
    try (Fits fits = new Fits()) {
      fits.addHDU(table.toHDU());
      fits.write(file.toFile());
    }
    return file;
  }

  /** What {@link #fits} holds, as JSON. */
  static List<String> fitsLines(int rows) {
    return IntStream.range(0, rows)
        .mapToObj(id -> "{\"id\":%d,\"seen\":[%d%s]}".formatted(id, id, ("," + id).repeat(id % 3)))
        .toList();
  }
}
