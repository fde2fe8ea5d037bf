package dev.inlay.benchmarks;

import dev.inlay.input.TupleReader;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.PartitionWriter;
import dev.inlay.output.parquet.internal.TupleFileWriter;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;

/** A way to write rows that are in memory as one zstd Parquet file. */
public enum ParquetLibrary {
  INLAY("Inlay"),
  PARQUET_AVRO("parquet-avro");

  private static final long WRITER_MEMORY = 512L << 20;

  final String label;

  /** Rows in a library's own form. */
  interface Loaded {
    void writeTo(Path file) throws IOException;
  }

  ParquetLibrary(String label) {
    this.label = label;
  }

  Loaded load(Sample sample) throws IOException {
    return this == INLAY ? tuples(sample) : records(sample);
  }

  private static Loaded tuples(Sample sample) throws IOException {
    try (TupleReader reader = sample.input().open(new Configuration())) {
      List<Tuple> rows = reader.nextChunk(Integer.MAX_VALUE);
      // Without a limit of rows, the default limit of bytes would start a second file.
      var settings =
          new ParquetSettings(
              reader.schema(),
              List.of(),
              Codec.named("zstd"),
              rows.size(),
              ParquetSettings.UNLIMITED);
      return file -> {
        try (var writer = new TupleFileWriter(settings, new OneFile(file), WRITER_MEMORY)) {
          for (Tuple row : rows) {
            writer.write(row);
          }
          writer.finish();
        }
      };
    }
  }

  private static Loaded records(Sample sample) throws IOException {
    AvroRows avro = new AvroRows(sample.shape());
    Configuration conf = new Configuration();
    List<GenericRecord> rows = avro.read(sample);
    return file -> {
      try (ParquetWriter<GenericRecord> writer =
          AvroParquetWriter.<GenericRecord>builder(new LocalOutputFile(file))
              .withConf(conf)
              .withSchema(avro.schema)
              .withDataModel(GenericData.get())
              .withCompressionCodec(CompressionCodecName.ZSTD)
              .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
              .build()) {
        for (GenericRecord row : rows) {
          writer.write(row);
        }
      }
    };
  }

  private record OneFile(Path file) implements PartitionWriter.Files {
    @Override
    public String name(int number) {
      return file.getFileName().toString();
    }

    @Override
    public OutputStream create(String name) throws IOException {
      return Files.newOutputStream(file);
    }
  }
}
