package dev.inlay.output.parquet.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.internal.table.PartitionFolders;
import dev.inlay.output.internal.OutputKeys;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.output.parquet.internal.page.Encodings;
import dev.inlay.tuple.Schema;
import java.util.List;
import java.util.stream.Stream;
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
 * @param steering what a table's layout asks of the files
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
    Steering steering) {
  public static final long UNLIMITED = Long.MAX_VALUE;

  /** Applies when neither limit is given. */
  public static final long DEFAULT_BYTE_LIMIT = 256L << 20;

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
        Steering.NONE);
  }

  /** Checks the index and the Bloom filters against these columns, and spells them alike. */
  public ParquetSettings forSchema(Schema columns) {
    Schema filtered = steering.written(columns).select(bloomFilters);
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
        steering);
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
        steering);
  }

  public ParquetSettings withCodec(Codec other) {
    return new ParquetSettings(
        schema, index, other, rowLimit, byteLimit, bloomFilters, arrowSchema, encodings, steering);
  }

  public ParquetSettings withEncodings(Encodings other) {
    return new ParquetSettings(
        schema, index, codec, rowLimit, byteLimit, bloomFilters, arrowSchema, other, steering);
  }

  public ParquetSettings withLimits(long rows, long bytes) {
    return new ParquetSettings(
        schema, index, codec, rows, bytes, bloomFilters, arrowSchema, encodings, steering);
  }

  public ParquetSettings withBloomFilters(List<String> columns) {
    return new ParquetSettings(
        schema, index, codec, rowLimit, byteLimit, columns, arrowSchema, encodings, steering);
  }

  public ParquetSettings withSteering(Steering other) {
    return new ParquetSettings(
        schema, index, codec, rowLimit, byteLimit, bloomFilters, arrowSchema, encodings, other);
  }

  /**
   * Starts a file wherever these columns change, and leaves them out of it. Call it once there is a
   * schema.
   */
  public ParquetSettings partitionedBy(List<String> names) {
    if (names.isEmpty()) {
      return this;
    }
    List<String> columns = schema.select(names).names();
    if (steering.fieldIds().isEmpty()) {
      new PartitionFolders(schema.select(columns)).requireSpellable();
      if (columns.containsAll(schema.names())) {
        throw new UsageException(
            "WriteOptions.withPartitionBy() has to leave a column for the files.");
      }
    }
    List<String> key = Stream.concat(columns.stream(), index.stream()).distinct().toList();
    List<String> unwritten =
        Stream.concat(columns.stream(), steering.unwritten().stream()).toList();
    return withIndex(key)
        .withSteering(new Steering(columns.size(), unwritten, steering.fieldIds()))
        .forSchema(schema);
  }

  /** The leading columns of the index, which are the same throughout a file. */
  public List<String> partitionBy() {
    return index.subList(0, steering.folderKeys());
  }

  /** The rest of the index. */
  public List<String> indexInFolder() {
    return index.subList(steering.folderKeys(), index.size());
  }

  /** The columns that the files have. */
  public Schema fileSchema() {
    return steering.written(schema);
  }

  private ParquetSettings withArrowSchema(@Nullable String note) {
    return new ParquetSettings(
        schema, index, codec, rowLimit, byteLimit, bloomFilters, note, encodings, steering);
  }

  public static ParquetSettings load(Configuration conf) {
    Schema columns = OutputKeys.schema(conf);
    Steering steering = Steering.load(conf);
    return DEFAULTS
        .withIndex(ConfText.getList(conf, OutputKeys.INDEX))
        .withCodec(loadCodec(conf))
        .withEncodings(ConfValues.get(conf, ENCODING, Encodings::named).orElse(DEFAULTS.encodings))
        .withLimits(
            ConfValues.get(conf, ROW_LIMIT, ConfValues::wholeNumber).orElse(UNLIMITED),
            ConfValues.get(conf, BYTE_LIMIT, ByteSizes::parse).orElse(UNLIMITED))
        .withBloomFilters(ConfText.getList(conf, BLOOM_FILTERS))
        .withSteering(steering)
        .withArrowSchema(ArrowTypes.kept(conf, steering.written(columns)))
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
    steering.store(conf);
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
