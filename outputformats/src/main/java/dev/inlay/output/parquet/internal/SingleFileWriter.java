package dev.inlay.output.parquet.internal;

import dev.inlay.output.internal.RowWriter;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes any number of rows to one Parquet file that is part of no dataset. */
public final class SingleFileWriter implements RowWriter {
  /** Any limit will do. With none at all, the default size would apply. */
  private static final long ROW_LIMIT = ParquetSettings.UNLIMITED / 2;

  private final TupleFileWriter writer;

  public SingleFileWriter(OutputStream out, Schema schema, Codec codec, long memory) {
    PartitionWriter.Files file =
        new PartitionWriter.Files() {
          @Override
          public String name(int number) {
            return "";
          }

          @Override
          public OutputStream create(String name) {
            return out;
          }
        };
    ParquetSettings settings =
        new ParquetSettings(schema, List.of(), codec, ROW_LIMIT, ParquetSettings.UNLIMITED);
    writer = new TupleFileWriter(settings, file, memory);
  }

  @Override
  public void write(Tuple row) throws IOException {
    writer.write(row);
  }

  @Override
  public void close() throws IOException {
    try (writer) {
      writer.finish();
    }
  }
}
