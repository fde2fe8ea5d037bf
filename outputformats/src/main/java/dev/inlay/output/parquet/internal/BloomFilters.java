package dev.inlay.output.parquet.internal;

import dev.inlay.error.UsageException;
import dev.inlay.output.parquet.internal.page.BloomFilterBuilder;
import dev.inlay.output.parquet.internal.page.LeafColumn;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.ColumnPath;

/** The Bloom filters of a writer's open row group. They are written at the end of the file. */
final class BloomFilters {
  private final Map<String, BloomFilterBuilder> builders = new LinkedHashMap<>();

  BloomFilters(List<String> columns, List<ColumnDescriptor> descriptors, List<LeafColumn> leaves) {
    for (int i = 0; i < leaves.size(); i++) {
      String name = descriptors.get(i).getPath()[0];
      if (columns.contains(name)) {
        BloomFilterBuilder builder = new BloomFilterBuilder();
        leaves.get(i).feed(builder);
        builders.put(name, builder);
      }
    }
  }

  /** Refuses a column that cannot have a filter. */
  static void requireSupported(Schema columns) {
    for (Column column : columns.columns()) {
      Kind kind = column.type().kind();
      if (kind.isNested() || kind == Kind.BOOLEAN || kind == Kind.NULL) {
        throw new UsageException(
            "\"%s\" is of type %s, which cannot have a Bloom filter."
                .formatted(column.name(), column.type()));
      }
    }
  }

  /** The most that the rows of the finished pages add. */
  long mostBytes() {
    long bytes = 0;
    for (BloomFilterBuilder builder : builders.values()) {
      bytes += builder.mostBytes();
    }
    return bytes;
  }

  long memory() {
    return builders.values().stream().mapToLong(BloomFilterBuilder::memory).sum();
  }

  /** Gives the open row group its filters, and returns the size of their bitsets. */
  long addTo(ParquetFileWriter file) {
    long bytes = 0;
    for (Map.Entry<String, BloomFilterBuilder> column : builders.entrySet()) {
      BloomFilter filter = column.getValue().finish();
      file.addBloomFilterForPath(ColumnPath.get(column.getKey()), filter);
      bytes += filter.getBitsetSize();
    }
    return bytes;
  }
}
