package dev.inlay.input.votable.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.astropy.VoDocument;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.reader.Doubt;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FileContent;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.memory.Claims;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a table in TABLEDATA, BINARY or BINARY2. */
final class VoRowReader implements RowReader, Doubts.Source {
  private final VoTable table;
  private final VoDocument document;
  private final InputFile file;
  private final List<Cell> cells;

  /** For each field, its position in the row; or -1. */
  private final int[] positions;

  private final int maxRecordSize;
  private final String serialization;
  private final int dataDepth;
  private final @Nullable InputStream stream;
  private final Doubts doubts = new Doubts();
  private byte[] bytes = {};
  private long rows;
  private boolean ended;

  VoRowReader(VoTable table, InputFile file, Schema columns, ReadOptions options)
      throws IOException {
    this.table = table;
    this.file = file;
    document = table.document;
    cells = List.copyOf(table.cells);
    positions = table.schema.names().stream().mapToInt(columns.names()::indexOf).toArray();
    maxRecordSize = options.get(SharedOptions.MAX_RECORD_SIZE);
    serialization =
        document.depth() > table.depth && document.nextChild(table.depth + 1)
            ? document.name()
            : "";
    dataDepth = table.depth + 2;
    if (serialization.equals("FITS")) {
      throw new DataException(
          "Its data are in FITS, which is not read inside a VOTable. Ask for BINARY2 or plain FITS.");
    }
    stream =
        serialization.startsWith("BINARY") && document.nextChild(dataDepth) ? openStream() : null;
  }

  private InputStream openStream() throws DataException {
    if (!document.attribute("href").isEmpty() || !document.attribute("encoding").equals("base64")) {
      throw new DataException(
          "Its STREAM is not in Base64 inside the file. Inlay follows no references.");
    }
    return new BufferedInputStream(new Base64Text(document));
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    if (ended) {
      return false;
    }
    rows++;
    if (stream != null
        ? readBinary(stream, row)
        : (serialization.equals("TABLEDATA") && readCells(row))) {
      return true;
    }
    ended = true;
    // Only the end of the document tells that no row is missing.
    if (file.section() == null && table.next()) {
      doubts.note(Doubt.MORE_TABLES, 1, () -> "");
    }
    document.find("");
    doubts.note(Doubt.OVERFLOW, document.hasOverflowed() ? 1 : 0, () -> "");
    return false;
  }

  private boolean readCells(Tuple row) throws IOException {
    if (!document.nextChild(dataDepth)) {
      return false;
    }
    int field = 0;
    long size = 0;
    for (; document.nextChild(dataDepth + 1); field++) {
      if (field < positions.length && positions[field] >= 0) {
        String text = document.text();
        size += text.length();
        requireSmall(size);
        if (!cells.get(field).parse(text, row, positions[field])) {
          throw bad(field, row, Excerpt.of(text));
        }
      }
    }
    if (field != positions.length) {
      throw new BadRecordException(
          Math.min(field, positions.length) + 1,
          "The row has " + field + " cells instead of " + positions.length + ".");
    }
    return true;
  }

  private boolean readBinary(InputStream in, Tuple row) throws IOException {
    in.mark(1);
    if (in.read() < 0) {
      return false;
    }
    in.reset();
    boolean flagged = serialization.equals("BINARY2");
    int flagBytes = flagged ? (positions.length + Byte.SIZE - 1) / Byte.SIZE : 0;
    byte[] nulls = Arrays.copyOf(read(in, flagBytes), flagBytes);
    BadRecordException fault = null;
    long size = flagBytes;
    for (int field = 0; field < positions.length; field++) {
      Cell cell = cells.get(field);
      long count = cell.count();
      if (count < 0) {
        count = Integer.toUnsignedLong(ByteBuffer.wrap(read(in, Integer.BYTES)).getInt());
        size += Integer.BYTES;
      }
      size += Math.max(count, cell.bytes(count));
      requireSmall(size);
      read(in, (int) cell.bytes(count));
      if (positions[field] >= 0
          && flagged
          && (nulls[field / Byte.SIZE] & (0x80 >> (field % Byte.SIZE))) != 0) {
        row.setNull(positions[field]);
      } else if (positions[field] >= 0
          && !cell.decode(bytes, (int) count, !flagged, row, positions[field])) {
        fault = bad(field, row, "a value");
      }
    }
    if (size == 0) {
      throw new DataException("The stream has bytes, but its fields have none.");
    }
    if (fault != null) {
      throw fault;
    }
    return true;
  }

  private byte[] read(InputStream in, int count) throws IOException {
    if (bytes.length < count + ByteSink.SLACK) {
      bytes = new byte[count + ByteSink.SLACK];
    }
    if (in.readNBytes(bytes, 0, count) < count) {
      throw FileContent.truncated("its stream ends inside row " + rows);
    }
    return bytes;
  }

  private void requireSmall(long size) throws DataException {
    if (size > maxRecordSize) {
      throw new DataException(
          "Row %d is over %s. If it is not damaged, InputBuilder.maxRecordSize() allows more."
              .formatted(rows, ByteSizes.format(maxRecordSize)));
    }
    // An element of a list takes more in a row than in the file.
    Claims.claim(Claims.Use.READING, size * Long.BYTES, () -> "A row of " + ByteSizes.format(size));
  }

  private BadRecordException bad(int field, Tuple row, String value) {
    Column column = row.column(positions[field]);
    return new BadRecordException(
        field + 1,
        "Column \"%s\" has %s, which does not fit its datatype and arraysize."
            .formatted(column.name(), value));
  }

  @Override
  public String location() {
    return "row " + rows + (stream == null ? ", line " + document.line() : "");
  }

  @Override
  public float progress() {
    try {
      return table.in.storedPosition() / (float) Math.max(1, file.length());
    } catch (IOException unknown) {
      return 0;
    }
  }

  @Override
  public void drainDoubts(Doubts into, String name) {
    doubts.moveTo(into, name);
  }

  @Override
  public void close() throws IOException {
    table.close();
  }
}
