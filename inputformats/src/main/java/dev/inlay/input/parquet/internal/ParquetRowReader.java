package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.reader.BulkRows;
import dev.inlay.input.internal.reader.Prunable;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.expression.Sieve;
import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * Reads the row groups whose middle column starts in a part, holding one page of each column at a
 * time.
 */
final class ParquetRowReader implements RowReader, BulkRows, Prunable {
  /** The most text that a batch is given at once. */
  private static final int STEP_BYTES = 256 << 10;

  private static final int READ_AHEAD_IN_ALL = 8 << 20;
  private static final int MOST_READ_AHEAD = 1 << 20;

  /** Enough for the next page's header. */
  private static final int LEAST_READ_AHEAD = 512;

  private final ParquetFile file;
  private final List<RowGroup> groups;
  private final FileSchema schema;
  private final RowFault fault = new RowFault();
  private final List<ColumnCursor> cursors;
  private final Assembler[] fields;
  private final boolean flat;
  private final int[] fieldNumbers;
  private final Pruner pruner;
  private final Deque<Integer> groupsLeft = new ArrayDeque<>();

  /** For each row group, the rows before it; and last, all of them. */
  private final long[] rowsBefore;

  private final long firstRow;
  private long ownRows;
  private int group = -1;
  private Iterator<RowSpan> spans = Collections.emptyIterator();
  private long row;
  private long spanEnd;

  ParquetRowReader(
      ParquetFile file,
      FileMetaData footer,
      FileSchema schema,
      FilePart part,
      Schema columns,
      ReadOptions options)
      throws IOException {
    this.file = file;

    groups = footer.row_groups;
    this.schema = schema;
    Assemblers assemblers =
        new Assemblers(
            file,
            fault,
            options.get(SharedOptions.MAX_RECORD_SIZE),
            Math.max(1, Footprint.leaves(columns)));
    fieldNumbers = schema.schema().positions(columns.names());
    fields = new Assembler[columns.size()];
    for (int i = 0; i < fields.length; i++) {
      if (!schema.schema().column(fieldNumbers[i]).type().equals(columns.column(i).type())) {
        throw new DataException("The file has changed since the job was planned.");
      }
      fields[i] = assemblers.of(schema.shape(columns.column(i).name()));
    }
    cursors = assemblers.cursors();
    flat = Arrays.stream(fields).allMatch(ColumnCursor.class::isInstance);
    pruner = new Pruner(file, footer, schema, options);
    rowsBefore = new long[groups.size() + 1];
    findOwnGroups(part);
    long listed = part.file().rows();
    if (listed >= 0 && listed != rowsBefore[groups.size()]) {
      throw new DataException(
          "It has %d rows, where its dataset lists %d. It is damaged, or was replaced."
              .formatted(rowsBefore[groups.size()], listed));
    }
    firstRow = groupsLeft.isEmpty() ? 0 : rowsBefore[groupsLeft.getFirst()];
  }

  @Override
  public void skipUnless(Sieve sieve, List<String> columns) {
    pruner.add(sieve, columns);
  }

  private void findOwnGroups(FilePart part) throws DataException {
    long middle = 0;
    for (int i = 0; i < groups.size(); i++) {
      RowGroup candidate = groups.get(i);
      if (candidate.num_rows < 0 || candidate.columns.size() != schema.leaves()) {
        throw ParquetFile.damaged("a row group does not match the schema");
      }
      rowsBefore[i + 1] = rowsBefore[i] + candidate.num_rows;
      // Whatever the footer claims, each group gets a place inside the file, in order.
      middle = Math.min(part.file().length() - 1, Math.max(middle, middle(candidate)));
      if (middle >= part.start() && middle < part.end() && candidate.num_rows > 0) {
        groupsLeft.add(i);
        ownRows += candidate.num_rows;
      }
    }
  }

  private static long middle(RowGroup group) {
    ColumnMetaData chunk =
        group.columns.isEmpty() ? null : group.columns.get(group.columns.size() / 2).meta_data;
    return chunk == null ? 0 : PageStream.start(chunk);
  }

  @Override
  public boolean next(Tuple to) throws IOException {
    if (row == spanEnd && !nextSpan()) {
      return false;
    }
    row++;
    int faulty = -1;
    for (int i = 0; i < fields.length; i++) {
      // The test lets the compiler inline the flat columns, however many kinds of nesting it meets.
      if (fields[i] instanceof ColumnCursor cursor) {
        cursor.read(to, i);
      } else {
        fields[i].read(to, i);
      }
      if (fault.isNoted() && faulty < 0) {
        faulty = i;
      }
    }
    if (faulty >= 0) {
      throw fault.take(fieldNumbers[faulty] + 1);
    }
    return true;
  }

  @Override
  public int peek(ColumnVector[] columns, int at, int most) throws IOException {
    int rows = flat ? (int) Math.min(most, spanEnd - row) : 0;
    long longestRow = 1;
    for (int i = 0; i < fields.length && rows > 0; i++) {
      rows = Math.min(rows, cursors.get(i).goodEntriesAhead());
      longestRow += cursors.get(i).lengthBound();
    }
    rows = (int) Math.min(rows, STEP_BYTES / longestRow);
    for (int i = 0; i < fields.length && rows > 0; i++) {
      cursors.get(i).peek(columns[i], at, rows);
    }
    return rows;
  }

  @Override
  public void skip(int rows) {
    for (ColumnCursor cursor : cursors) {
      cursor.skip(rows);
    }
    row += rows;
  }

  private boolean nextSpan() throws IOException {
    if (group >= 0 && row == groups.get(group).num_rows) {
      for (ColumnCursor cursor : cursors) {
        cursor.requireEnd();
      }
    }
    while (!spans.hasNext()) {
      if (groupsLeft.isEmpty()) {
        return false;
      }
      openGroup(groupsLeft.removeFirst());
    }
    RowSpan span = spans.next();
    if (span.start() > row) {
      for (ColumnCursor cursor : cursors) {
        cursor.skipRows(row, span.start());
      }
    }
    row = span.start();
    spanEnd = span.end();
    return true;
  }

  private void openGroup(int number) throws IOException {
    group = number;
    row = 0;
    spanEnd = 0;
    RowGroup rowGroup = groups.get(number);
    List<RowSpan> wanted = pruner.spans(rowGroup);
    spans = wanted.iterator();
    if (wanted.isEmpty()) {
      return;
    }
    boolean whole = wanted.equals(List.of(new RowSpan(0, rowGroup.num_rows)));
    int inAll = (int) Math.min(READ_AHEAD_IN_ALL, Claims.room() / 8);
    int share = Math.min(MOST_READ_AHEAD, inAll / Math.max(1, cursors.size()));
    int readAhead = Math.max(LEAST_READ_AHEAD, whole ? share : 0);
    for (ColumnCursor cursor : cursors) {
      ColumnChunk chunk = rowGroup.columns.get(cursor.chunkNumber());
      if (chunk.meta_data == null || chunk.isSetCrypto_metadata()) {
        throw new DataException(
            "Encrypted columns cannot be read. Leave them out with InputBuilder.columns().");
      }
      if (chunk.isSetFile_path() && !chunk.file_path.isEmpty()) {
        throw new DataException("It only describes other files, such as " + chunk.file_path + ".");
      }
      cursor.open(chunk.meta_data, whole ? null : pruner.offsetIndex(chunk, rowGroup), readAhead);
    }
  }

  @Override
  public float progress() {
    return group < 0 ? 0 : (float) (rowsBefore[group] + row - firstRow) / (float) ownRows;
  }

  @Override
  public long block() {
    return group;
  }

  @Override
  public String location() {
    return group < 0 ? "" : "row " + (rowsBefore[group] + row);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
