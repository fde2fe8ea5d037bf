package dev.inlay.output.parquet.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.tuple.Schema;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * What every file of a dataset is written with.
 *
 * @param index the columns whose bounds are recorded, spelled as in the schema
 * @param rowLimit the most rows in a file, or {@link #UNLIMITED}
 * @param byteLimit the most bytes in a file, or {@link #UNLIMITED}
 * @param bloomFilters the columns that get a Bloom filter in each row group
 */
public record ParquetSettings(
    Schema schema,
    List<String> index,
    Codec codec,
    long rowLimit,
    long byteLimit,
    List<String> bloomFilters) {
  public static final long UNLIMITED = Long.MAX_VALUE;

  /** Applies when neither limit is given. */
  private static final long DEFAULT_BYTE_LIMIT = 256L << 20;

  private static final String SCHEMA = "inlay.output.schema";
  private static final String INDEX = "inlay.output.index";
  private static final String COMPRESSION = "inlay.output.compression";
  private static final String ROW_LIMIT = "inlay.output.rows-per-partition";
  private static final String BYTE_LIMIT = "inlay.output.bytes-per-partition";
  private static final String BLOOM_FILTERS = "inlay.output.bloom-filter";

  public ParquetSettings {
    BloomFilters.requireSupported(schema.select(bloomFilters));
    bloomFilters = schema.select(bloomFilters).names();
    index = schema.select(index).names();
    KeyEncoder.requireOrdered(schema.select(index));
    if (rowLimit < 1 || byteLimit < 1) {
      throw new UsageException("A partition's limit of rows or bytes has to be at least 1.");
    }
  }

  public ParquetSettings(
      Schema schema, List<String> index, Codec codec, long rowLimit, long byteLimit) {
    this(schema, index, codec, rowLimit, byteLimit, List.of());
  }

  public static ParquetSettings load(Configuration conf) {
    String schema = ConfText.get(conf, SCHEMA);
    if (schema == null) {
      throw new UsageException(SCHEMA + " is not set. It looks like id:long,name:string.");
    }
    String bytes = conf.get(BYTE_LIMIT);
    return new ParquetSettings(
        Schema.parse(schema),
        ConfText.getList(conf, INDEX),
        Codec.named(conf.get(COMPRESSION, "zstd")),
        conf.getLong(ROW_LIMIT, UNLIMITED),
        bytes == null ? UNLIMITED : ByteSizes.parse(bytes),
        ConfText.getList(conf, BLOOM_FILTERS));
  }

  public void store(Configuration conf) {
    ConfText.set(conf, SCHEMA, schema.toString());
    ConfText.setList(conf, INDEX, index);
    // The job's named outputs read this key too, and text is not to get Parquet's default.
    if (codec == Codec.ZSTD) {
      conf.unset(COMPRESSION);
    } else {
      conf.set(COMPRESSION, codec.name());
    }
    conf.setLong(ROW_LIMIT, rowLimit);
    conf.setLong(BYTE_LIMIT, byteLimit);
    ConfText.setList(conf, BLOOM_FILTERS, bloomFilters);
  }

  long effectiveByteLimit() {
    return rowLimit == UNLIMITED && byteLimit == UNLIMITED ? DEFAULT_BYTE_LIMIT : byteLimit;
  }
}
