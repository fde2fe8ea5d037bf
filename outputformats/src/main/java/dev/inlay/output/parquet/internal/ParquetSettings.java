package dev.inlay.output.parquet.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.output.internal.OutputKeys;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.output.parquet.internal.page.Encodings;
import dev.inlay.tuple.Schema;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What every file of a dataset is written with. The defaults, checks and configuration keys are
 * here alone: the public options hold one of these, and the builder sets its keys.
 *
 * @param index the columns whose bounds are recorded. Writing does not sort by them.
 * @param rowLimit the most rows in a file, or {@link #UNLIMITED}
 * @param byteLimit the most bytes in a file, or {@link #UNLIMITED}
 * @param bloomFilters the columns that get a Bloom filter in each row group
 * @param arrowSchema the note that an append repeats; see {@link ArrowTypes}
 * @param unwritten how many of the last columns only steer the rows, and stay out of the files
 */
public record ParquetSettings(
    Schema schema,
    List<String> index,
    Codec codec,
    long rowLimit,
    long byteLimit,
    List<String> bloomFilters,
    @Nullable String arrowSchema,
    Encodings encodings,
    int unwritten) {
  public static final long UNLIMITED = Long.MAX_VALUE;

  /** Applies when neither limit is given. */
  public static final long DEFAULT_BYTE_LIMIT = 256L << 20;

  private static final String UNWRITTEN = "inlay.job.unwritten-columns";

  public static final String ROW_LIMIT = "inlay.output.rows-per-partition";
  public static final String BYTE_LIMIT = "inlay.output.bytes-per-partition";
  public static final String BLOOM_FILTERS = "inlay.output.bloom-filter";
  public static final String ENCODING = "inlay.output.encoding";

  /** It has no columns until {@link #forSchema} gives it some. */
  public static final ParquetSettings DEFAULTS =
      new ParquetSettings(Schema.of(List.of()), List.of(), Codec.ZSTD, UNLIMITED, UNLIMITED);

  public ParquetSettings {
    index = List.copyOf(index);
    bloomFilters = List.copyOf(bloomFilters);
    if (rowLimit < 1 || byteLimit < 1) {
      throw new UsageException("A partition's limit of rows or bytes has to be at least 1.");
    }
  }

  public ParquetSettings(
      Schema schema, List<String> index, Codec codec, long rowLimit, long byteLimit) {
    this(schema, index, codec, rowLimit, byteLimit, List.of());
  }

  public ParquetSettings(
      Schema schema,
      List<String> index,
      Codec codec,
      long rowLimit,
      long byteLimit,
      List<String> bloomFilters) {
    this(
        schema,
        index,
        codec,
        rowLimit,
        byteLimit,
        bloomFilters,
        /* arrowSchema= */ null,
        Encodings.PLAIN,
        /* unwritten= */ 0);
  }

  /** Checks the index and the Bloom filters against these columns, and spells them alike. */
  public ParquetSettings forSchema(Schema columns) {
    Schema filtered = columns.select(bloomFilters);
    BloomFilters.requireSupported(filtered);
    Schema keys = columns.select(index);
    KeyEncoder.requireOrdered(keys);
    return new ParquetSettings(
        columns,
        keys.names(),
        codec,
        rowLimit,
        byteLimit,
        filtered.names(),
        arrowSchema,
        encodings,
        unwritten);
  }

  public ParquetSettings withIndex(List<String> columns) {
    return new ParquetSettings(
        schema,
        columns,
        codec,
        rowLimit,
        byteLimit,
        bloomFilters,
        arrowSchema,
        encodings,
        unwritten);
  }

  public ParquetSettings withCodec(Codec other) {
    return new ParquetSettings(
        schema, index, other, rowLimit, byteLimit, bloomFilters, arrowSchema, encodings, unwritten);
  }

  public ParquetSettings withEncodings(Encodings other) {
    return new ParquetSettings(
        schema, index, codec, rowLimit, byteLimit, bloomFilters, arrowSchema, other, unwritten);
  }

  public ParquetSettings withLimits(long rows, long bytes) {
    return new ParquetSettings(
        schema, index, codec, rows, bytes, bloomFilters, arrowSchema, encodings, unwritten);
  }

  public ParquetSettings withBloomFilters(List<String> columns) {
    return new ParquetSettings(
        schema, index, codec, rowLimit, byteLimit, columns, arrowSchema, encodings, unwritten);
  }

  public ParquetSettings withUnwritten(int columns) {
    return new ParquetSettings(
        schema, index, codec, rowLimit, byteLimit, bloomFilters, arrowSchema, encodings, columns);
  }

  /** The columns that the files have. */
  public Schema fileSchema() {
    return leading(schema, unwritten);
  }

  private static Schema leading(Schema all, int leftOut) {
    return leftOut == 0 ? all : Schema.of(all.columns().subList(0, all.size() - leftOut));
  }

  private ParquetSettings withArrowSchema(@Nullable String note) {
    return new ParquetSettings(
        schema, index, codec, rowLimit, byteLimit, bloomFilters, note, encodings, unwritten);
  }

  public static ParquetSettings load(Configuration conf) {
    Schema columns = OutputKeys.schema(conf);
    return DEFAULTS
        .withIndex(ConfText.getList(conf, OutputKeys.INDEX))
        .withCodec(loadCodec(conf))
        .withEncodings(ConfValues.get(conf, ENCODING, Encodings::named).orElse(DEFAULTS.encodings))
        .withLimits(
            ConfValues.get(conf, ROW_LIMIT, ConfValues::wholeNumber).orElse(UNLIMITED),
            ConfValues.get(conf, BYTE_LIMIT, ByteSizes::parse).orElse(UNLIMITED))
        .withBloomFilters(ConfText.getList(conf, BLOOM_FILTERS))
        .withUnwritten(conf.getInt(UNWRITTEN, 0))
        .withArrowSchema(ArrowTypes.kept(conf, leading(columns, conf.getInt(UNWRITTEN, 0))))
        .forSchema(columns);
  }

  public static Codec loadCodec(Configuration conf) {
    return ConfValues.get(conf, OutputKeys.COMPRESSION, Codec::named).orElse(DEFAULTS.codec);
  }

  public void store(Configuration conf) {
    ConfText.set(conf, OutputKeys.SCHEMA, schema.toString());
    ConfText.setList(conf, OutputKeys.INDEX, index);
    storeCodec(conf, codec);
    conf.setEnum(ENCODING, encodings);
    if (unwritten > 0) {
      conf.setInt(UNWRITTEN, unwritten);
    }
    conf.setLong(ROW_LIMIT, rowLimit);
    conf.setLong(BYTE_LIMIT, byteLimit);
    ConfText.setList(conf, BLOOM_FILTERS, bloomFilters);
  }

  public static void storeCodec(Configuration conf, Codec codec) {
    if (codec.name().equalsIgnoreCase(conf.getTrimmed(OutputKeys.COMPRESSION))) {
      return;
    }
    // The job's named outputs read this key too, and text is not to get Parquet's default.
    if (codec == DEFAULTS.codec) {
      conf.unset(OutputKeys.COMPRESSION);
    } else {
      conf.set(OutputKeys.COMPRESSION, codec.name());
    }
  }

  long effectiveByteLimit() {
    return rowLimit == UNLIMITED && byteLimit == UNLIMITED ? DEFAULT_BYTE_LIMIT : byteLimit;
  }
}
