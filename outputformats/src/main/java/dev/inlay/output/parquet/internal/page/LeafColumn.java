package dev.inlay.output.parquet.internal.page;

import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.jspecify.annotations.Nullable;

/**
 * One physical column: the values of the open page, and the finished pages of the open row group.
 *
 * <p>Each row group starts with a dictionary and gives it up once it stops paying. Nothing carries
 * over between row groups, so the same rows always make the same bytes. No page is larger than
 * {@link #bytesPerValue} allows.
 */
public abstract class LeafColumn {
  /** Statistics and page indexes hold at most this much of a value. */
  public static final int STATISTIC_BYTES = 64;

  /** The most that a value's dictionary index and its share of run headers can take. */
  private static final int INDEX_BYTES = 3;

  /** A first page with more distinct values than one in this many is not worth a dictionary. */
  private static final int LEAST_REPEATS = 3;

  private static final int MOST_ENTRIES = 1 << 15;

  private record Page(
      BytesInput compressed,
      int uncompressedSize,
      int slots,
      int rows,
      Encoding encoding,
      Statistics<?> statistics) {}

  final ColumnDescriptor descriptor;
  final PageWorkspace workspace;

  /** What all dictionary entries together may take. */
  final int mostDictionaryBytes;

  private final Levels definitions;
  private final Levels repetitions;
  private final List<Page> pages = new ArrayList<>();
  private @Nullable BloomFilterBuilder bloomFilter;
  private int nulls;
  private long pageBytes;
  private boolean tryingDictionary = true;
  private boolean boundsHold = true;

  LeafColumn(ColumnDescriptor descriptor, PageWorkspace workspace, int mostDictionaryBytes) {
    this.descriptor = descriptor;
    this.workspace = workspace;
    this.mostDictionaryBytes = mostDictionaryBytes;
    definitions = new Levels(descriptor.getMaxDefinitionLevel());
    repetitions = new Levels(descriptor.getMaxRepetitionLevel());
  }

  /** The values in the open page, without nulls. */
  abstract int valueCount();

  /** Takes one value that is present. */
  abstract void read(ByteSource in);

  /** Fills {@code indexes} from a dictionary of at most so many entries, if that can be done. */
  abstract boolean index(int mostEntries, long[] indexes);

  abstract int dictionarySize();

  /** Appends the open page's values without a dictionary. */
  abstract Encoding writeValues(ByteSink out) throws IOException;

  abstract void writeDictionary(ByteSink out);

  /**
   * Records the least and greatest value; false if readers must not prune by any bounds.
   *
   * @param indexes the values' places in the dictionary, if they have such
   */
  abstract boolean bound(Statistics<?> statistics, long @Nullable [] indexes);

  abstract void addValuesTo(BloomFilterBuilder filter);

  abstract void clearValues();

  abstract void startChunk();

  /** What the buffer for a page's values takes between pages. */
  public abstract long spareBytes();

  /** Frees that buffer. */
  public abstract void dropBuffers();

  /** The most that PLAIN takes for a value, beyond its part of {@code RowSpan.bytesOf}. */
  abstract int plainBytes();

  /** The dictionary's size before compression. */
  public abstract long dictionaryBytes();

  /** Takes the values that are not null of the rows {@code order[from..to)}, and counts them. */
  abstract int addValues(ColumnVector column, int[] order, int from, int to);

  /** Takes those rows of a top-level column. */
  final void addRows(ColumnVector column, int[] order, int from, int to) {
    int position = valueCount() + nulls;
    int missing = to - from - addValues(column, order, from, to);
    if (missing > 0) {
      definitions.setNulls(position, column.nulls(), order, from, to);
      nulls += missing;
    }
  }

  /** Sets the repetition level of the next value or null. */
  final void repeat(int level) {
    repetitions.set(valueCount() + nulls, level);
  }

  final void addNull(int definition) {
    definitions.set(valueCount() + nulls++, definition);
  }

  /** The most that a value or null adds to a page before compression, beyond that part. */
  public final int bytesPerValue() {
    return plainBytes() + INDEX_BYTES + 1 + (descriptor.getMaxDefinitionLevel() > 1 ? 2 : 0);
  }

  /** Makes each page pass its values to a filter. */
  public final void feed(BloomFilterBuilder filter) {
    bloomFilter = filter;
  }

  /** The compressed size of the finished pages. */
  public final long pageBytes() {
    return pageBytes;
  }

  /** Encodes and compresses the open page, which holds this many rows. */
  public final void endPage(int rows) throws IOException {
    int values = valueCount();
    ByteSink out = workspace.page;
    out.clear();
    repetitions.drain(values + nulls, workspace);
    definitions.drain(values + nulls, workspace);
    Statistics<?> statistics = Statistics.createStats(descriptor.getPrimitiveType());
    statistics.setNumNulls(nulls);
    Encoding encoding = Encoding.PLAIN;
    if (values > 0) {
      boolean indexed = writeIndexes(values, out);
      encoding = indexed ? Encoding.RLE_DICTIONARY : writeValues(out);
      boundsHold &= bound(statistics, indexed ? workspace.numbers(values) : null);
      if (bloomFilter != null) {
        addValuesTo(bloomFilter);
      }
    }
    BytesInput compressed = workspace.keepPage();
    pages.add(new Page(compressed, out.size(), values + nulls, rows, encoding, statistics));
    pageBytes += compressed.size();
    nulls = 0;
    clearValues();
  }

  private boolean writeIndexes(int values, ByteSink out) {
    if (!tryingDictionary) {
      return false;
    }
    int most = dictionarySize() == 0 ? values / LEAST_REPEATS : MOST_ENTRIES;
    long[] indexes = workspace.numbers(values);
    tryingDictionary = index(Math.min(most, MOST_ENTRIES), indexes);
    if (tryingDictionary) {
      int width = Math.max(1, BitPacker.width(dictionarySize() - 1L));
      out.put(width);
      RunLengthEncoder.encode(indexes, values, width, out);
    }
    return tryingDictionary;
  }

  /** Writes the finished pages as this column's chunk of the file's open row group. */
  public final void endChunk(ParquetFileWriter file) throws IOException {
    long slots = pages.stream().mapToLong(Page::slots).sum();
    file.startColumn(descriptor, slots, workspace.codec.inParquet);
    if (dictionarySize() > 0) {
      workspace.page.clear();
      writeDictionary(workspace.page);
      BytesInput compressed = workspace.keepPage();
      file.writeDictionaryPage(
          new DictionaryPage(compressed, workspace.page.size(), dictionarySize(), Encoding.PLAIN));
    }
    for (Page page : pages) {
      file.writeDataPage(
          page.slots,
          page.uncompressedSize,
          page.compressed,
          page.statistics,
          page.rows,
          Encoding.RLE,
          Encoding.RLE,
          page.encoding);
    }
    if (!boundsHold) {
      // This drops the index of pages too, in which a page of only NaN would pass for one of nulls.
      Statistics<?> left = Statistics.createStats(descriptor.getPrimitiveType());
      for (Page page : pages) {
        if (workspace.boundsSkipNan) {
          left.mergeStatistics(page.statistics);
        } else {
          left.incrementNumNulls(page.statistics.getNumNulls());
        }
      }
      left.unsetNanCount();
      file.invalidateStatistics(left);
    }
    file.endColumn();
    pages.clear();
    pageBytes = 0;
    tryingDictionary = true;
    boundsHold = true;
    startChunk();
  }
}
