package dev.inlay.output.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.output.parquet.internal.page.BloomFilterBuilder;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.output.parquet.internal.page.LeafColumn;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** The most that each part of a Parquet file of one schema can take, worked out before writing. */
final class SizeBound {
  /** The magic numbers, the writer's name, and the footer's own fields. */
  private static final long FILE = 256;

  /** The key and framing of each note after the first. */
  private static final long FURTHER_NOTE = 32;

  /** A schema element without its name; a list has three. */
  private static final long SCHEMA_ELEMENT = 40;

  /** A chunk's offsets, counts, encodings, sort order and dictionary page header. */
  private static final int CHUNK = 220;

  /** A page's header, and its entries in the two page indexes. */
  private static final int PAGE = 80;

  /** Level lengths, run headers, padding and the codec's frame. */
  private static final long PAGE_FRAMING = 128;

  final long perFile;
  final long perRowGroup;

  /** For one page of every column. */
  final long perPage;

  private final long framingPerPage;
  private final long bytesPerRow;
  private final long bytesPerRepeatedValue;

  /** {@code notes} are the footer's keys and values. */
  SizeBound(
      Map<String, String> notes,
      List<ColumnDescriptor> descriptors,
      List<LeafColumn> leaves,
      int bloomFilters) {
    long file = FILE + (notes.size() - 1) * FURTHER_NOTE;
    for (String note : notes.values()) {
      file += note.getBytes(UTF_8).length;
    }
    long rowGroup = (long) bloomFilters * BloomFilterBuilder.BYTES_PER_FILTER;
    long page = 0;
    long row = (long) bloomFilters * BloomFilterBuilder.MOST_BYTES_PER_VALUE;
    long widestRepeated = 0;
    int repeated = 0;
    for (int i = 0; i < leaves.size(); i++) {
      ColumnDescriptor column = descriptors.get(i);
      PrimitiveTypeName physical = column.getPrimitiveType().getPrimitiveTypeName();
      boolean binary =
          physical == PrimitiveTypeName.BINARY
              || physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
      long statistic = 2L + (binary ? LeafColumn.STATISTIC_BYTES : Long.BYTES);
      long path = String.join("...", column.getPath()).getBytes(UTF_8).length;
      file += path + SCHEMA_ELEMENT * column.getPath().length;
      rowGroup += CHUNK + path + 4 * statistic;
      page += PAGE + 2 * statistic;
      row += leaves.get(i).bytesPerValue();
      if (column.getMaxRepetitionLevel() > 0) {
        widestRepeated = Math.max(widestRepeated, leaves.get(i).bytesPerValue());
        repeated++;
      }
    }
    perFile = file;
    perRowGroup = rowGroup;
    perPage = page;
    framingPerPage = PAGE_FRAMING * leaves.size();
    bytesPerRow = row;
    // One encoded byte of a list is at most one value, or a null's levels in every repeated column.
    bytesPerRepeatedValue = widestRepeated + 3L * repeated;
  }

  /** The pages that rows of so many encoded bytes fill, with their headers and index entries. */
  long ofRows(long rows, long encodedBytes, long pages) {
    long plain = rows * bytesPerRow + encodedBytes * (1 + bytesPerRepeatedValue);
    return Codec.bound(plain) + pages * (perPage + framingPerPage);
  }
}
