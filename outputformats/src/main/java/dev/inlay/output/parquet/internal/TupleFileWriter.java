package dev.inlay.output.parquet.internal;

import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Writes tuples to bounded files in the order that they come, which may be any. */
public final class TupleFileWriter implements Closeable {
  private static final int BATCH_BYTES = 128 << 10;
  private static final int MOST_GATHERED_BYTES = 256 << 20;

  private final PartitionWriter writer;
  private final FileCutter cutter;
  private final KeyedRows rows;
  private final long batchBytes;
  private Schema accepted;

  public TupleFileWriter(ParquetSettings settings, PartitionWriter.Files files, long memory) {
    // Rows of many folders may be mixed, and each batch ends a file in each of them.
    boolean gathers = !settings.partitionBy().isEmpty();
    batchBytes = gathers ? Math.min(MOST_GATHERED_BYTES, memory / 4) : BATCH_BYTES;
    writer =
        new PartitionWriter(settings, files, /* inOrder= */ false, gathers ? memory / 2 : memory);
    cutter = new FileCutter(writer, /* keysStayTogether= */ false);
    rows = new KeyedRows(settings.schema(), settings.index());
    accepted = settings.schema();
  }

  @SuppressWarnings("ReferenceEquality") // Rows nearly always share one instance of their schema.
  public void write(Tuple row) throws IOException {
    if (row.schema() != accepted) {
      accept(row.schema());
    }
    rows.batch().add(row);
    writeIfFull();
  }

  /** For a caller that adds rows itself, and then calls {@link #writeIfFull}. */
  public Batch batch() {
    return rows.batch();
  }

  public void writeIfFull() throws IOException {
    if (rows.batch().byteCount() >= batchBytes) {
      flush();
    }
  }

  private void accept(Schema schema) {
    boolean same = schema.names().equals(accepted.names());
    for (int i = 0; same && i < schema.size(); i++) {
      same = schema.column(i).type().equals(accepted.column(i).type());
    }
    if (!same) {
      throw new IllegalArgumentException(
          "A row has the columns " + schema + ", but the output has " + writer.settings.schema());
    }
    accepted = schema;
  }

  private void flush() throws IOException {
    cutter.folders().admit(rows.batch(), 0);
    rows.keyNewRows();
    cutter.folders().gather(rows);
    cutter.write(rows, rows.count());
    rows.clear();
  }

  /** Ends the open file, and returns all files in order. */
  public List<Partition> finish() throws IOException {
    flush();
    return writer.finish();
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
