package dev.inlay.output.parquet.internal;

import dev.inlay.manifest.Partition;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.output.parquet.internal.page.Encodings;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Partition files in a local folder. */
record Folder(Path path) implements PartitionWriter.Files {
  static final long MEMORY = 64 << 20;

  @Override
  public String name(int number) {
    return "%05d.parquet".formatted(number);
  }

  @Override
  public OutputStream create(String name) throws IOException {
    return Files.newOutputStream(path.resolve(name));
  }

  List<Partition> write(ParquetSettings settings, List<Tuple> rows) throws IOException {
    try (TupleFileWriter writer = new TupleFileWriter(settings, this, MEMORY)) {
      for (Tuple row : rows) {
        writer.write(row);
      }
      return writer.finish();
    }
  }

  Path writeOne(Codec codec, List<Tuple> rows, String... index) throws IOException {
    Schema schema = rows.get(0).schema();
    var settings =
        new ParquetSettings(schema, List.of(index), codec, rows.size(), ParquetSettings.UNLIMITED);
    return path.resolve(write(settings, rows).get(0).file());
  }

  Path writeCompact(List<Tuple> rows) throws IOException {
    ParquetSettings settings =
        ParquetSettings.DEFAULTS.withEncodings(Encodings.COMPACT).forSchema(rows.get(0).schema());
    return path.resolve(write(settings, rows).get(0).file());
  }
}
