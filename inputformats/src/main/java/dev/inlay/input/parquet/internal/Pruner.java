package dev.inlay.input.parquet.internal;

import dev.inlay.index.Key;
import dev.inlay.input.internal.options.RangeOption;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.tuple.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a row group that statistics cannot prove to be outside the key range. */
final class Pruner {
  private final ParquetFile file;
  private final @Nullable RangeOption range;
  private final List<ColumnBounds> columns = new ArrayList<>();

  Pruner(ParquetFile file, FileMetaData footer, FileSchema schema, ReadOptions options) {
    this.file = file;
    range = RangeOption.read(options, schema.schema()).orElse(null);
    for (Column column : range == null ? List.<Column>of() : range.columns().columns()) {
      if (!(schema.shape(column.name()) instanceof Shape.Scalar scalar)) {
        break;
      }
      columns.add(new ColumnBounds(column, scalar, footer));
    }
  }

  List<RowSpan> spans(RowGroup group) throws IOException {
    List<RowSpan> spans = List.of(new RowSpan(0, group.num_rows));
    List<Optional<ColumnBounds.Extent>> extents = new ArrayList<>();
    for (ColumnBounds column : columns) {
      extents.add(column.of(group.columns.get(column.chunkNumber()), group.num_rows));
    }
    if (!mayOverlap(extents)) {
      return List.of();
    }
    for (int i = 0; i < columns.size() && !spans.isEmpty(); i++) {
      spans = RowSpan.intersect(spans, pages(group, i, new ArrayList<>(extents)));
    }
    return spans;
  }

  /** Tries each page's extent for one column, with the whole group's for the others. */
  private List<RowSpan> pages(
      RowGroup group, int position, List<Optional<ColumnBounds.Extent>> extents)
      throws IOException {
    ColumnBounds column = columns.get(position);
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
      extents.set(position, column.of(index, page, end - start));
      if (mayOverlap(extents)) {
        RowSpan.append(spans, start, end);
      }
    }
    return spans;
  }

  /** No key comes before the columns' least values, or after their greatest. */
  private boolean mayOverlap(List<Optional<ColumnBounds.Extent>> extents) {
    List<ColumnBounds.Extent> known =
        extents.stream().takeWhile(Optional::isPresent).map(Optional::orElseThrow).toList();
    return range == null
        || known.isEmpty()
        || range
            .onFirst(known.size())
            .overlaps(
                Key.of(known.stream().map(ColumnBounds.Extent::least).toArray()),
                Key.of(known.stream().map(ColumnBounds.Extent::greatest).toArray()));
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
