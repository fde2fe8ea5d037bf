package dev.inlay.input.parquet;

import dev.inlay.input.InputTesting;
import java.io.File;
import java.io.IOException;
import java.util.UUID;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Files of any physical schema, written by parquet-java. */
final class ParquetJavaFiles {
  private ParquetJavaFiles() {}

  static Path write(
      File folder,
      String fields,
      UnaryOperator<ExampleParquetWriter.Builder> settings,
      int rows,
      ObjIntConsumer<Group> fill)
      throws IOException {
    File file = new File(folder, UUID.randomUUID() + ".parquet");
    MessageType type = MessageTypeParser.parseMessageType("message m {" + fields + "}");
    ExampleParquetWriter.Builder builder =
        ExampleParquetWriter.builder(new LocalOutputFile(file.toPath()))
            .withConf(InputTesting.conf())
            .withType(type);
    try (ParquetWriter<Group> writer = settings.apply(builder).build()) {
      for (int i = 0; i < rows; i++) {
        Group row = new SimpleGroup(type);
        fill.accept(row, i);
        writer.write(row);
      }
    }
    return InputTesting.path(file);
  }
}
