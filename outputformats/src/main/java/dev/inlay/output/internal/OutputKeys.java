package dev.inlay.output.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.compression.Compression;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.tuple.Schema;
import org.apache.hadoop.conf.Configuration;

/** The configuration keys that output formats share, and ways to read them. */
public final class OutputKeys {
  public static final String SCHEMA = "inlay.output.schema";
  public static final String COMPRESSION = "inlay.output.compression";
  public static final String INDEX = "inlay.output.index";
  public static final String PARTITION_BY = "inlay.output.partition-by";
  public static final String OVERWRITE_PARTITIONS = "inlay.output.overwrite-partitions";
  public static final String MODE = "inlay.output.mode";

  /** A task may set this before its first row, to number its file. */
  public static final String PART_NUMBER = "inlay.output.part-number";

  private OutputKeys() {}

  public static Schema schema(Configuration conf) {
    return Schema.parse(required(conf, SCHEMA));
  }

  /** The codec of a whole file. */
  public static Compression compression(Configuration conf) {
    return ConfValues.parse(
        "TupleTextOutputFormat.Builder.compression()",
        conf.get(COMPRESSION, "none"),
        Compression::named);
  }

  public static String required(Configuration conf, String key) {
    String value = ConfText.get(conf, key);
    if (value == null) {
      throw new UsageException("The job's configuration needs %s.".formatted(key));
    }
    return value;
  }
}
