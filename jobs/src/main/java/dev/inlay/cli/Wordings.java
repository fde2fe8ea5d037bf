package dev.inlay.cli;

import static java.util.Map.entry;

import dev.inlay.input.internal.options.DeclaredOptions;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.conf.Wording;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What messages say in place of the library's methods: flags, or the keys of a pipeline. */
final class Wordings {
  /** The flags that are not made from a declared option. */
  static final Map<String, String> FLAGS =
      Map.ofEntries(
          entry("Configuration.set(\"inlay.threads\")", "--threads"),
          entry("Level.INFO", "--verbose"),
          entry("WriteMode.APPEND", "--append"),
          entry("WriteMode.OVERWRITE", "--overwrite"),
          entry("WriteOptions.withResume()", "--resume"),
          entry("WriteOptions.withIndex()", "--index"),
          entry("WriteOptions.withIncremental()", "--incremental"),
          entry("WriteOptions.withOnChange()", "--on-change"),
          entry("WriteOptions.withEvolve()", "--evolve"),
          entry("WriteOptions.withKeep()", "--keep"),
          entry("ImportJob.toIceberg()", "--as iceberg"),
          entry("WriteOptions.withPartitionBy()", "--partition-by"),
          entry("WriteOptions.withOverwritePartitions()", "--overwrite-partitions"),
          entry("WriteOptions.withPortable()", "--portable"),
          entry("WriteOptions.withBytesPerPartition()", "--bytes-per-partition"),
          entry("WriteOptions.withCompression()", "--compression"),
          entry("WriteOptions.withEncoding()", "--encoding"),
          entry("TupleParquetOutputFormat.Builder.encoding()", "--encoding"),
          entry("WriteOptions.withRowsPerPartition()", "--rows-per-partition"),
          entry("WriteOptions.withSampleFraction()", "--sample-fraction"),
          entry("SkyOptions.dec()", "--dec"),
          entry("SkyOptions.ra()", "--ra"),
          entry("SkyOptions.withMargin()", "--margin"),
          entry("SkyOptions.withRowGroupRows()", "--row-group-rows"),
          entry("Extras.withIdIndex()", "--id-index"),
          entry("Extras.withDefaultColumns()", "--default-columns"),
          entry("Extras.withProperty()", "--property"),
          entry("SkyOptions.withMaxOrder()", "--max-order"),
          entry("SkyOptions.withMinOrder()", "--min-order"),
          entry("TupleAvroOutputFormat.Builder.compression()", "--compression"),
          entry("TupleParquetOutputFormat.Builder.compression()", "--compression"),
          entry("TupleTextOutputFormat.Builder.compression()", "--compression"),
          entry("TupleTextOutputFormat.Builder.escape()", "--out-escape"),
          entry("TupleTextOutputFormat.Builder.nullString()", "--out-null"),
          entry("TupleTextOutputFormat.Builder.quoteMode()", "--out-quote-mode"));

  private Wordings() {}

  /**
   * Calls each option by its word after a prefix, or if it has no word by its configuration key.
   *
   * @param words the options that the user can give by a word
   */
  static Wording of(DeclaredOptions declared, String prefix, Map<String, Option<?>> words) {
    Map<String, String> byName = new HashMap<>();
    words.forEach((word, option) -> byName.put(option.name(), prefix + word));
    Map<String, String> all = new HashMap<>(FLAGS);
    for (Option<?> option : declared.all()) {
      String key = "-D " + ReadOptions.PREFIX + option.name();
      all.put(option.toString(), byName.getOrDefault(option.name(), key));
    }
    if (!prefix.equals("--")) {
      // A pipeline's asset has a key for each of these.
      List.of("Index", "OnChange", "Evolve", "Keep")
          .forEach(
              name ->
                  all.computeIfPresent(
                      "WriteOptions.with" + name + "()", (method, flag) -> flag.substring(2)));
    }
    all.put("TextInputBuilder.bothQuotes()", prefix + "quote both");
    all.put("TextInputBuilder.quote(NO_QUOTE_CHARACTER)", prefix + "quote none");
    return new Wording(all);
  }
}
