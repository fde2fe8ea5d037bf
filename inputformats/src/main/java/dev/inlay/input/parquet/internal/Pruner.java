package dev.inlay.input.parquet.internal;

import static java.util.Objects.requireNonNull;

import dev.inlay.input.internal.options.RangeOption;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.expression.Sieve;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a row group that statistics cannot prove to fail the key range or a condition.
 */
final class Pruner {
  private final ParquetFile file;
  private final FileMetaData footer;
  private final FileSchema schema;
  private final Map<String, ColumnBounds> columns = new LinkedHashMap<>();
  private Sieve sieve = Sieve.OPEN;

  Pruner(ParquetFile file, FileMetaData footer, FileSchema schema, ReadOptions options) {
    this.file = file;
    this.footer = footer;
    this.schema = schema;
    RangeOption.read(options, schema.schema())
        .ifPresent(range -> add(range::mayHold, range.columns().names()));
  }

  /** Adds a test of these columns' statistics. */
  void add(Sieve test, List<String> names) {
    sieve = Sieve.all(List.of(sieve, test.trusting(names)));
    for (String name : names) {
      if (schema.shape(name) instanceof Shape.Scalar scalar) {
        columns.put(name, new ColumnBounds(schema.schema().column(name), scalar, footer));
      }
    }
  }

  List<RowSpan> spans(RowGroup group) throws IOException {
    List<RowSpan> spans = List.of(new RowSpan(0, group.num_rows));
    Map<String, Sieve.Extent> extents = new HashMap<>();
    for (Map.Entry<String, ColumnBounds> column : columns.entrySet()) {
      ColumnBounds bounds = column.getValue();
      extents.put(
          column.getKey(), bounds.of(group.columns.get(bounds.chunkNumber()), group.num_rows));
    }
    if (!mayPass(extents)) {
      return List.of();
    }
    for (String name : columns.keySet()) {
      spans =
          spans.isEmpty()
              ? spans
              : RowSpan.intersect(spans, pages(group, name, new HashMap<>(extents)));
    }
    return spans;
  }

  /** Tries each page's extent for one column, with the whole group's for the others. */
  private List<RowSpan> pages(RowGroup group, String name, Map<String, Sieve.Extent> extents)
      throws IOException {
    ColumnBounds column = requireNonNull(columns.get(name));
    ColumnChunk chunk = group.columns.get(column.chunkNumber());
    OffsetIndex offsets = chunk.isSetColumn_index_offset() ? offsetIndex(chunk, group) : null;
    if (offsets == null) {
      return List.of(new RowSpan(0, group.num_rows));
    }
    ColumnIndex index =
        file.parse(
            "a page index",
            chunk.column_index_offset,
            chunk.column_index_length,
            Util::readColumnIndex);
    List<PageLocation> pages = offsets.page_locations;
    if (!Stream.of(
            index.null_pages,
            index.min_values,
            index.max_values,
            index.null_counts,
            index.nan_counts)
        .allMatch(facts -> facts == null || facts.size() == pages.size())) {
      return List.of(new RowSpan(0, group.num_rows));
    }
    List<RowSpan> spans = new ArrayList<>();
    for (int page = 0; page < pages.size(); page++) {
      long start = pages.get(page).first_row_index;
      long end = page + 1 < pages.size() ? pages.get(page + 1).first_row_index : group.num_rows;
      extents.put(name, column.of(index, page, end - start));
      if (mayPass(extents)) {
        RowSpan.append(spans, start, end);
      }
    }
    return spans;
  }

  private boolean mayPass(Map<String, Sieve.Extent> extents) {
    return sieve.mayPass(name -> extents.getOrDefault(name, Sieve.Extent.UNKNOWN));
  }

  /** Null if the chunk has none, or one whose pages do not divide the group's rows in order. */
  @Nullable OffsetIndex offsetIndex(ColumnChunk chunk, RowGroup group) throws IOException {
    if (!chunk.isSetOffset_index_offset() || chunk.isSetCrypto_metadata()) {
      return null;
    }
    OffsetIndex index =
        file.parse(
            "a page index",
            chunk.offset_index_offset,
            chunk.offset_index_length,
            Util::readOffsetIndex);
    List<PageLocation> pages = index.page_locations;
    boolean sound = !pages.isEmpty() && pages.get(0).first_row_index == 0;
    for (int i = 1; sound && i < pages.size(); i++) {
      PageLocation page = pages.get(i);
      sound =
          page.offset > pages.get(i - 1).offset
              && page.first_row_index > pages.get(i - 1).first_row_index
              && page.first_row_index < group.num_rows;
    }
    return sound ? index : null;
  }
}
