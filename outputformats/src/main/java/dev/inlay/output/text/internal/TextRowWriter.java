package dev.inlay.output.text.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.output.internal.RowWriter;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a header and rows as delimited UTF-8. Closing it closes the stream. */
public final class TextRowWriter implements RowWriter, Flushable {
  private static final int BUFFER = 1 << 16;

  private final OutputStream out;
  private final int width;
  private final CellWriter cells;
  private final byte[] separator;
  private final ColumnSpeller columns;
  private final ByteSink lines = new ByteSink(2 * BUFFER);

  public TextRowWriter(OutputStream out, Schema schema, TextDialect dialect) throws IOException {
    this.out = out;
    width = schema.size();
    cells = new CellWriter(schema, dialect);
    columns = new ColumnSpeller(schema, cells);
    separator = dialect.separator().getBytes(UTF_8);
    for (int i = 0; dialect.header() && i < width; i++) {
      cells.writeName(i, lines);
      endCell(i);
    }
  }

  /** A row that the dialect cannot hold is a {@link DataException}, and leaves no part behind. */
  @Override
  public void write(Tuple row) throws IOException {
    int start = lines.size();
    try {
      for (int i = 0; i < width; i++) {
        cells.writeValue(row, i, lines);
        endCell(i);
      }
    } catch (DataException e) {
      lines.setSize(start);
      throw e;
    }
    drainIfFull();
  }

  @Override
  public void write(Batch rows) throws IOException {
    if (separator.length > 1 || width == 0) {
      RowWriter.super.write(rows);
    } else {
      join(rows.columns(), rows.size(), columns.spell(rows));
      drainIfFull();
    }
  }

  /** Makes lines of columns that have been spelled. */
  private void join(ColumnVector[] spelled, int rows, long bytes) {
    byte[] from = spelled[0].bytes().array();
    byte[] to = lines.reserve(Math.toIntExact(bytes + (long) rows * width));
    int at = lines.size();
    for (int row = 0; row < rows; row++) {
      at = joinRow(spelled, row, from, to, at);
    }
    lines.setSize(at);
  }

  private int joinRow(ColumnVector[] spelled, int row, byte[] from, byte[] to, int start) {
    byte between = separator[0];
    int at = start;
    for (ColumnVector column : spelled) {
      long slice = column.values()[row];
      int offset = Slices.offset(slice);
      int length = Slices.length(slice);
      if (length <= 2 * Long.BYTES) {
        Bytes.putLongLe(to, at, Bytes.longLe(from, offset));
        Bytes.putLongLe(to, at + Long.BYTES, Bytes.longLe(from, offset + Long.BYTES));
      } else {
        System.arraycopy(from, offset, to, at, length);
      }
      at += length;
      to[at++] = between;
    }
    to[at - 1] = '\n';
    return at;
  }

  private void drainIfFull() throws IOException {
    if (lines.size() >= BUFFER) {
      Footprint.claimRow(Claims.Use.PAGE, lines.size(), 3);
      drain();
    }
  }

  @Override
  public void flush() throws IOException {
    drain();
    out.flush();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      drain();
    }
  }

  private void drain() throws IOException {
    int size = lines.size();
    lines.clear();
    if (size > 0) {
      out.write(lines.array(), 0, size);
    }
  }

  private void endCell(int column) {
    if (column == width - 1) {
      lines.put('\n');
    } else if (separator.length == 1) {
      lines.put(separator[0]);
    } else {
      lines.put(separator, 0, separator.length);
    }
  }
}
