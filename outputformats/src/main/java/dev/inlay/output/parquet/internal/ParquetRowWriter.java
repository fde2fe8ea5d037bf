package dev.inlay.output.parquet.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.output.parquet.internal.page.LeafColumn;
import dev.inlay.output.parquet.internal.page.PageWorkspace;
import dev.inlay.output.parquet.internal.page.Shredder;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches of rows to Parquet files, one file after another. It decides where pages and row
 * groups end, and knows at any time a size that the finished file will not exceed.
 */
public final class ParquetRowWriter implements AutoCloseable {
  /** The footer key of the exact schema, with units and descriptions. */
  public static final String SCHEMA_KEY = "inlay.schema";

  private static final int ROW_GROUP_ROWS = 1 << 20;

  /** How many full pages' worth of empty buffers are kept for the next page. */
  private static final long MOST_SPARE = 6;

  /** What a finished page costs in memory beside its bytes: its statistics. */
  private static final int PAGE_MEMORY = 400;

  private final Schema schema;

  /** Where the written columns are among a batch's. */
  private final int[] positions;

  private final MessageType type;
  private final PageWorkspace workspace;
  private final Shredder shredder;
  private final List<LeafColumn> leaves;
  private final FooterNotes notes;
  private final int rowGroupRows;
  private final BloomFilters bloomFilters;
  private final SizeBound bound;
  private final WriterMemory memory;
  private final int pageRows;

  private @Nullable FileStream stream;
  private @Nullable ParquetFileWriter file;
  private int rowsInPage;
  private long bytesInPage;
  private int rowsInGroup;
  private int pagesInGroup;

  /** What the footer, indexes and filters will take for the finished pages and row groups. */
  private long promised;

  /** The finished pages and dictionaries of the open row group. */
  private long buffered;

  /** What a finished file came to. */
  record Written(long bytes, long crc32c) {}

  /** Its buffers take about {@code bufferBytes}. */
  ParquetRowWriter(ParquetSettings settings, long bufferBytes) {
    schema = settings.fileSchema();
    List<String> filtered = settings.bloomFilters();

    if (schema.size() == 0) {
      throw new UsageException("A Parquet file needs at least one column.");
    }
    memory = new WriterMemory(bufferBytes, Footprint.leaves(schema));
    pageRows = memory.pageRows;
    type = ParquetTypes.withIds(ParquetTypes.of(schema), settings.steering().fieldIds());
    positions = settings.schema().positions(schema.names());
    List<ColumnDescriptor> descriptors = type.getColumns();
    workspace =
        new PageWorkspace(
            settings.codec(), settings.encodings(), settings.steering().boundsSkipNan());
    shredder = new Shredder(schema, descriptors, workspace, memory.dictionaryBytes);
    leaves = shredder.leaves();
    notes = new FooterNotes(settings);
    rowGroupRows =
        settings.steering().rowGroupRows() > 0
            ? settings.steering().rowGroupRows()
            : ROW_GROUP_ROWS;
    bloomFilters = new BloomFilters(filtered, descriptors, leaves);
    bound = new SizeBound(notes.longest(), descriptors, leaves, filtered.size());
  }

  /** Writes a file that has the schema and no rows, and leaves the stream open. */
  public static void writeEmpty(OutputStream out, Schema schema) throws IOException {
    try (ParquetRowWriter writer =
        new ParquetRowWriter(ParquetSettings.DEFAULTS.forSchema(schema), 0)) {
      writer.startFile(out);
      writer.endFile(List.of());
    }
  }

  void startFile(OutputStream out) throws IOException {
    stream = new FileStream(out);
    file =
        new ParquetFileWriter(
            stream,
            type,
            ParquetFileWriter.Mode.CREATE,
            /* rowGroupSize= */ 0,
            /* maxPaddingSize= */ 0,
            LeafColumn.STATISTIC_BYTES,
            LeafColumn.STATISTIC_BYTES,
            /* pageWriteChecksumEnabled= */ true);
    file.start();
    memory.startFile();
    promised = bound.perFile;
  }

  /** Adds the rows from one place in their order up to another. */
  void write(KeyedRows rows, int from, int to) throws IOException {
    notes.observe(rows.batch(), positions, rows.order(), from, to);
    for (int next = from, most = pageRows; next < to; ) {
      int fullPage =
          rowGroupRows == ROW_GROUP_ROWS
              ? pageRows
              : Math.min(pageRows, rowGroupRows - rowsInGroup);
      int count = Math.min(most, Math.min(fullPage - rowsInPage, to - next));
      long bytes = RowSpan.bytesOf(rows, next, next + count);
      // So a page ends with the row that fills it, however the rows were cut into calls.
      while (count > 1 && bytesInPage + bytes >= memory.pageBytes) {
        count /= 2;
        most = count;
        bytes = RowSpan.bytesOf(rows, next, next + count);
      }
      if (count == 1) {
        memory.claimRow(bytes);
      }
      shredder.shred(rows.batch(), positions, rows.order(), next, next + count);
      bytesInPage += bytes;
      next += count;
      rowsInPage += count;
      if (rowsInPage == fullPage || bytesInPage >= memory.pageBytes) {
        most = rowsInPage == fullPage ? pageRows : rowsInPage;
        endPage();
      }
    }
  }

  int pageRows() {
    return pageRows;
  }

  /** The file would be no larger than this if it ended after so many more rows. */
  long sizeBound(long moreRows, long moreBytes) {
    long size = Objects.requireNonNull(stream).getPos() + promised + buffered;
    long rows = rowsInPage + moreRows;
    long bytes = bytesInPage + moreBytes;
    if (rows == 0) {
      return size;
    }
    long pages = 1 + rows / pageRows + bytes / memory.pageBytes;
    long rowGroups = pagesInGroup == 0 ? pages : pages - 1;
    return size + bound.ofRows(rows, bytes, pages) + rowGroups * bound.perRowGroup;
  }

  /**
   * How much of {@link #sizeBound} is dictionaries and filters that {@link #endRowGroup} would
   * shrink.
   */
  long shrinkableBytes() {
    long bytes = bloomFilters.mostBytes();
    for (LeafColumn leaf : leaves) {
      bytes += leaf.dictionaryBytes() == 0 ? 0 : Codec.bound(leaf.dictionaryBytes());
    }
    return bytes;
  }

  /** Whether a longer file's footer would take too much of the heap. */
  boolean isFooterFull() {
    return memory.isFooterFull();
  }

  /** Compresses the rows so far, which tightens {@link #sizeBound}. False if there were none. */
  boolean endPage() throws IOException {
    if (rowsInPage == 0) {
      return false;
    }
    long pageBytes = 0;
    long spare = workspace.spareBytes();
    for (LeafColumn leaf : leaves) {
      leaf.endPage(rowsInPage);
      pageBytes += leaf.pageBytes();
      spare += leaf.spareBytes();
    }
    // Columns that take turns at having long values would each keep a buffer for the longest.
    if (spare > MOST_SPARE * memory.pageBytes + (long) Long.BYTES * 2 * pageRows * leaves.size()) {
      leaves.forEach(LeafColumn::dropBuffers);
      workspace.dropBuffers();
    }
    buffered = pageBytes + shrinkableBytes();
    promised += bound.perPage + (pagesInGroup++ == 0 ? bound.perRowGroup : 0);
    rowsInGroup += rowsInPage;
    rowsInPage = 0;
    bytesInPage = 0;
    long held =
        pageBytes + bloomFilters.memory() + (long) pagesInGroup * leaves.size() * PAGE_MEMORY;
    if (rowsInGroup >= rowGroupRows || held >= memory.rowGroupBytes) {
      endRowGroup();
    }
    return true;
  }

  void endRowGroup() throws IOException {
    endPage();
    if (rowsInGroup > 0) {
      ParquetFileWriter open = Objects.requireNonNull(file);
      memory.claimRowGroup(pagesInGroup);
      open.startBlock(rowsInGroup);
      for (LeafColumn leaf : leaves) {
        leaf.endChunk(open);
      }
      promised += bloomFilters.addTo(open);
      open.endBlock();
      workspace.endRowGroup();
      rowsInGroup = 0;
      pagesInGroup = 0;
      buffered = 0;
    }
  }

  /** Ends the file, declaring the columns that its rows are sorted by. The stream stays open. */
  Written endFile(List<String> sortedBy) throws IOException {
    endRowGroup();
    FileStream out = Objects.requireNonNull(stream);
    out.hold();
    Objects.requireNonNull(file).end(notes.endFile());
    List<SortingColumn> order = sortingColumns(sortedBy);
    out.finish(
        footer -> {
          if (!order.isEmpty()) {
            footer.getRow_groups().forEach(group -> group.setSorting_columns(order));
          }
        });
    // It holds every chunk's description, which the next file's first rows would lie beside.
    file = null;
    return new Written(out.getPos(), out.checksum());
  }

  private List<SortingColumn> sortingColumns(List<String> names) {
    List<SortingColumn> order = new ArrayList<>();
    List<String> leafNames = type.getPaths().stream().map(path -> path[0]).toList();
    for (String name : names.stream().takeWhile(key -> schema.find(key) >= 0).toList()) {
      int leaf = leafNames.indexOf(schema.column(name).name());
      order.add(new SortingColumn(leaf, /* descending= */ false, /* nulls_first= */ true));
    }
    return order;
  }

  @Override
  public void close() {
    workspace.close();
  }
}
