package dev.inlay.input.parquet.internal;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import java.io.IOException;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Decodes one column's chunks, page by page, into batches of levels and values. */
final class ChunkDecoder {
  private final Node node;
  private final LeafType leaf;
  private final PageStream pages;
  private final ByteSink previousBytes = new ByteSink();
  private long leftInChunk;
  private int leftInPage;
  private boolean atChunkStart;
  private @Nullable Decoder repetitions;
  private @Nullable Decoder definitions;
  private @Nullable Decoder values;
  private long @Nullable [] dictionary;
  private byte[] dictionaryBytes = Decoder.NO_BYTES;

  ChunkDecoder(Node node, LeafType leaf, ParquetFile file) {
    this.node = node;
    this.leaf = leaf;
    pages = new PageStream(file);
  }

  void open(ColumnMetaData chunk, int readAhead) throws DataException {
    if (chunk.type != node.element().type) {
      throw ParquetFile.damaged("the column \"" + node.path() + "\" is not of its schema's type");
    }
    pages.open(chunk, readAhead);
    leftInChunk = chunk.num_values;
    leftInPage = 0;
    atChunkStart = true;
    dictionary = null;
  }

  /**
   * Goes straight to a page that has not been read yet, and says whether it did.
   *
   * @param index lists the chunk's data pages
   */
  boolean jumpTo(int page, OffsetIndex index) throws IOException {
    long offset = index.page_locations.get(page).offset;
    if (offset < pages.position()) {
      return false;
    }
    if (pages.position() < index.page_locations.get(0).offset) {
      nextPage();
    }
    pages.seek(offset);
    leftInPage = 0;
    return true;
  }

  /** How many entries the next batch can have; 0 at the end of the chunk. */
  int available(long endOfPages) throws IOException {
    while (leftInPage == 0 && leftInChunk > 0 && pages.position() < endOfPages) {
      nextPage();
    }
    return leftInPage;
  }

  void readRepetitions(long[] levels, int count) throws DataException {
    requireNonNull(repetitions).read(levels, count);
    requireAtMost(node.repetition(), levels, count);
    if (atChunkStart && levels[0] != 0) {
      throw ParquetFile.damaged("the column \"" + node.path() + "\" starts in the middle of a row");
    }
    atChunkStart = false;
  }

  /** Returns false, and leaves the array alone, if every entry has a value. */
  boolean readDefinitions(long[] levels, int count) throws DataException {
    leftInPage -= count;
    if (definitions == null
        || (definitions instanceof RunDecoder runs && runs.skipRun(node.definition(), count))) {
      return false;
    }
    definitions.read(levels, count);
    requireAtMost(node.definition(), levels, count);
    return true;
  }

  private void requireAtMost(int highest, long[] levels, int count) throws DataException {
    // Where the highest level fills its bits, as in any flat column, none can be higher.
    if (Integer.bitCount(highest + 1) == 1) {
      return;
    }
    for (int i = 0; i < count; i++) {
      if (levels[i] > highest) {
        throw ParquetFile.damaged(
            "the column \"%s\" has the level %d, where its highest is %d"
                .formatted(node.path(), levels[i], highest));
      }
    }
  }

  /** Reads values as a tuple stores them, and returns the array that any slices are of. */
  byte[] readValues(long[] batch, int count) throws DataException {
    return count == 0 ? Decoder.NO_BYTES : requireNonNull(values).read(batch, count);
  }

  private void nextPage() throws IOException {
    PageHeader header = pages.nextHeader();
    PageBytes stored = pages.body(header);
    int size = header.uncompressed_page_size;
    switch (header.type) {
      case DICTIONARY_PAGE ->
          readDictionary(
              pages.expandToKeep(stored, size), present(header.dictionary_page_header).num_values);
      case DATA_PAGE -> {
        DataPageHeader data = present(header.data_page_header);
        PageBytes page = pages.expand(stored, size);
        repetitions =
            levels(page, node.repetition(), data.repetition_level_encoding, data.num_values);
        definitions =
            levels(page, node.definition(), data.definition_level_encoding, data.num_values);
        startValues(page, data.encoding, data.num_values);
      }
      case DATA_PAGE_V2 -> {
        DataPageHeaderV2 data = present(header.data_page_header_v2);
        repetitions = runs(stored.split(data.repetition_levels_byte_length), node.repetition());
        definitions = runs(stored.split(data.definition_levels_byte_length), node.definition());
        size -= data.repetition_levels_byte_length + data.definition_levels_byte_length;
        boolean compressed = !data.isSetIs_compressed() || data.is_compressed;
        startValues(
            compressed ? pages.expand(stored, size) : stored, data.encoding, data.num_values);
      }
      case INDEX_PAGE -> {}
    }
  }

  private static <T> T present(@Nullable T details) throws DataException {
    if (details == null) {
      throw ParquetFile.damaged("a page's header is not that of its kind");
    }
    return details;
  }

  private void readDictionary(PageBytes page, int count) throws DataException {
    long leastBits = Math.max(1, (long) PlainDecoder.width(node.element()) * Byte.SIZE);
    if (count < 0 || count > (long) page.remaining() * Byte.SIZE / leastBits) {
      throw ParquetFile.damaged("a dictionary has fewer values than it claims");
    }
    dictionary = new long[count];
    dictionaryBytes = converted(new PlainDecoder(node.element(), page)).read(dictionary, count);
  }

  private static @Nullable Decoder runs(PageBytes bytes, int highest) throws DataException {
    return highest == 0 ? null : new RunDecoder(bytes, bitsFor(highest));
  }

  private static @Nullable Decoder levels(PageBytes page, int highest, Encoding encoding, int count)
      throws DataException {
    if (highest == 0) {
      return null;
    }
    if (encoding != Encoding.BIT_PACKED) {
      return runs(page.split(page.nextInt()), highest);
    }
    int width = bitsFor(highest);
    return new OldLevels(page.array(), page.take(((long) count * width + 7) / Byte.SIZE), width);
  }

  private static int bitsFor(int highest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
  }

  private void startValues(PageBytes page, Encoding encoding, int count) throws DataException {
    if (count < 0 || count > leftInChunk) {
      throw ParquetFile.damaged("a page has more values than its column");
    }
    leftInPage = count;
    leftInChunk -= count;
    // A page of nulls may lack even its encoding's header.
    values =
        page.remaining() == 0 ? new PlainDecoder(node.element(), page) : decoder(page, encoding);
  }

  private Decoder decoder(PageBytes page, Encoding encoding) throws DataException {
    SchemaElement element = node.element();
    boolean wide = PlainDecoder.width(element) == Long.BYTES;
    return switch (encoding) {
      case PLAIN_DICTIONARY, RLE_DICTIONARY -> lookUp(new RunDecoder(page, page.nextByte()));
      case PLAIN -> converted(new PlainDecoder(element, page));
      case BYTE_STREAM_SPLIT -> converted(PlainDecoder.ofByteStreams(element, page));
      case RLE -> new RunDecoder(page.split(page.nextInt()), 1);
      case DELTA_BINARY_PACKED -> converted(new DeltaDecoder(page, wide));
      case DELTA_LENGTH_BYTE_ARRAY -> converted(DeltaBytesDecoder.ofLengths(page));
      case DELTA_BYTE_ARRAY -> converted(new DeltaBytesDecoder(page, previousBytes));
      default -> throw new DataException("Values in the encoding " + encoding + " cannot be read.");
    };
  }

  private Decoder converted(Decoder physical) {
    return (batch, count) -> {
      byte[] array = physical.read(batch, count);
      leaf.convert(batch, count, array);
      return array;
    };
  }

  private Decoder lookUp(RunDecoder positions) {
    long[] entries = dictionary == null ? new long[0] : dictionary;
    return (batch, count) -> {
      positions.read(batch, count);
      for (int i = 0; i < count; i++) {
        if (batch[i] >= entries.length) {
          throw ParquetFile.damaged("a value is not in its dictionary");
        }
        batch[i] = entries[(int) batch[i]];
      }
      return dictionaryBytes;
    };
  }

  /** The deprecated BIT_PACKED encoding, which puts the high bits first. */
  private static final class OldLevels implements Decoder {
    private final byte[] array;
    private final int width;
    private long bit;

    OldLevels(byte[] array, int start, int width) {
      this.array = array;
      this.width = width;
      bit = (long) start * Byte.SIZE;
    }

    @Override
    public byte[] read(long[] levels, int count) {
      for (int i = 0; i < count; i++, bit += width) {
        levels[i] = Bytes.longBe(array, (int) (bit >>> 3)) << (bit & 7) >>> (Long.SIZE - width);
      }
      return NO_BYTES;
    }
  }
}
