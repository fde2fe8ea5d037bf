package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.index.Key;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.expression.Sieve.Extent;
import dev.inlay.internal.value.ValueOrder;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Reads a column's statistics as bounds in index order, where they can be trusted to be that. */
final class ColumnBounds {
  private static final long UNKNOWN = -1;

  private final Node node;
  private final LeafType leaf;
  private final Tuple holder;

  /** Whether the footer says that the newer statistics follow the type's own order. */
  private final boolean ordered;

  /** The deprecated statistics compare everything as signed, bytes included. */
  private final boolean signed;

  private final boolean spoiled;

  /** Inlay gives no bounds to a chunk or page that holds NaN, unless its footer says so. */
  private final boolean boundsExcludeNan;

  ColumnBounds(Column column, Shape.Scalar shape, FileMetaData footer) {
    node = shape.node();
    leaf = shape.leaf();
    holder = new Tuple(Schema.of(column));
    Kind kind = column.type().kind();
    // An hour of a Julian leap day comes after the first hours of the day that it becomes.
    spoiled =
        WriterFaults.spoil(footer.created_by, node.element().type, kind)
            || (leaf.calendar() != null && kind != Kind.DATE);
    boundsExcludeNan =
        String.valueOf(footer.created_by).startsWith("parquet-mr")
            && footer.isSetKey_value_metadata()
            && footer.key_value_metadata.stream().anyMatch(note -> note.key.equals("inlay.schema"))
            && footer.key_value_metadata.stream()
                .noneMatch(note -> note.key.equals("inlay.bounds-skip-nan"));
    List<ColumnOrder> orders = footer.column_orders;
    ordered = orders != null && chunkNumber() < orders.size() && isKnown(orders.get(chunkNumber()));
    signed =
        switch (node.element().type) {
          case INT32, INT64 -> kind != Kind.UINT && kind != Kind.ULONG && kind != Kind.NULL;
          default -> false;
        };
  }

  /**
   * The format leaves some types without an order, and a later version may add types and orders.
   */
  private boolean isKnown(ColumnOrder order) {
    LogicalType logical = node.element().logicalType;
    if (leaf.step() == LeafType.Step.INT96
        || node.element().converted_type == ConvertedType.INTERVAL
        || leaf.type().kind() == Kind.NULL
        || (logical != null
            && (!logical.isSet() || logical.isSetGEOMETRY() || logical.isSetGEOGRAPHY()))) {
      return false;
    }
    return order.isSetTYPE_ORDER()
        || (order.isSetIEEE_754_TOTAL_ORDER() && leaf.type().storage() == Storage.DOUBLE);
  }

  int chunkNumber() {
    return node.firstLeaf();
  }

  Extent of(ColumnChunk chunk, long rows) throws DataException {
    Statistics statistics = chunk.meta_data == null ? null : chunk.meta_data.statistics;
    if (statistics == null
        || spoiled
        || (leaf.type().kind() == Kind.DECIMAL && isInexact(statistics))) {
      return Extent.UNKNOWN;
    }
    long nulls = statistics.isSetNull_count() ? statistics.null_count : UNKNOWN;
    long nans = statistics.isSetNan_count() ? statistics.nan_count : UNKNOWN;
    if (ordered && statistics.isSetMin_value()) {
      return extent(statistics.min_value, statistics.max_value, nulls, nans, rows);
    }
    return extent(signed ? statistics.min : null, statistics.max, nulls, nans, rows);
  }

  /** Text that was cut short is still a bound, but a number's bytes are then another number. */
  private static boolean isInexact(Statistics statistics) {
    return (statistics.isSetIs_min_value_exact() && !statistics.is_min_value_exact)
        || (statistics.isSetIs_max_value_exact() && !statistics.is_max_value_exact);
  }

  Extent of(ColumnIndex index, int page, long rows) throws DataException {
    if (spoiled) {
      return Extent.UNKNOWN;
    }
    boolean hasValues = ordered && !index.null_pages.get(page);
    return extent(
        hasValues ? index.min_values.get(page) : null,
        index.max_values.get(page),
        index.isSetNull_counts() ? index.null_counts.get(page) : UNKNOWN,
        index.isSetNan_counts() ? index.nan_counts.get(page) : UNKNOWN,
        rows);
  }

  /** Statistics leave out nulls, which come first, and NaN, which comes last. */
  private Extent extent(
      @Nullable ByteBuffer min, @Nullable ByteBuffer max, long nulls, long nans, long rows)
      throws DataException {
    Object least = value(min);
    if (nulls == rows) {
      // A bound says that there is a value after all.
      return least == null && node.isOptional() ? Extent.ONLY_NULLS : Extent.UNKNOWN;
    }
    Object greatest = value(max);
    if (least == null || greatest == null || Key.of(least).compareTo(Key.of(greatest)) > 0) {
      return Extent.UNKNOWN;
    }
    boolean mayHaveNan = leaf.type().storage() == Storage.DOUBLE && nans != 0 && !boundsExcludeNan;
    return new Extent(
        least,
        mayHaveNan ? Double.valueOf(Double.NaN) : greatest,
        nulls != 0 && node.isOptional(),
        true);
  }

  /** Null for what is no bound: NaN, or bytes that were cut short in the middle of a value. */
  private @Nullable Object value(@Nullable ByteBuffer stored) throws DataException {
    int width = PlainDecoder.width(node.element());
    if (stored == null || (width > 0 && stored.remaining() != width)) {
      return null;
    }
    int length = stored.remaining();
    if (length == 0 && !leaf.type().kind().isText()) {
      return null;
    }
    byte[] bytes = new byte[length + ByteSink.SLACK];
    stored.duplicate().get(bytes, 0, length);
    long[] value = {Slices.of(0, length)};
    if (node.element().type != org.apache.parquet.format.Type.BYTE_ARRAY) {
      new PlainDecoder(node.element(), new PageBytes(bytes, 0, length)).read(value, 1);
    }
    long physical = value[0];
    leaf.convert(value, 1, bytes);
    boolean wrapped = leaf.step() == LeafType.Step.NARROW && (int) value[0] != (int) physical;
    if (wrapped || (value[0] == LeafType.MISFIT && leaf.mayFail())) {
      return null;
    }
    switch (leaf.type().storage()) {
      case LONG -> holder.setLong(0, value[0]);
      case DOUBLE -> holder.setDouble(0, Double.longBitsToDouble(value[0]));
      default -> holder.borrowBytes(0, bytes, 0, length);
    }
    boolean nan = leaf.type().storage() == Storage.DOUBLE && Double.isNaN(holder.getDouble(0));
    return nan ? null : ValueOrder.keyValue(holder, 0);
  }
}
