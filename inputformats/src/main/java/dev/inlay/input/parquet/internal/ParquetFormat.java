package dev.inlay.input.parquet.internal;

import dev.inlay.error.UsageException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.tuple.Schema;

/** Holds the name of a format that cannot be read yet. */
public final class ParquetFormat implements Format {
  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public Schema schema(InputFile file, ReadOptions options) {
    throw new UsageException(name() + " cannot be read yet.");
  }

  @Override
  public RowReader open(FilePart part, Schema columns, ReadOptions options) {
    throw new UsageException(name() + " cannot be read yet.");
  }
}
