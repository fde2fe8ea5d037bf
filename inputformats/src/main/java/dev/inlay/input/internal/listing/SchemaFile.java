package dev.inlay.input.internal.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.UsageException;
import dev.inlay.input.Formats;
import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.internal.reader.SchemaLanguage;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The option that takes the declared schema from a file. */
public final class SchemaFile {
  private static final int LONGEST_AVRO_SCHEMA = 16 << 20;

  private SchemaFile() {}

  /** The options with the file's schema declared in them, so that no task has to open it. */
  public static ReadOptions resolve(ReadOptions options, Listing input) throws IOException {
    Optional<Path> named = options.find(SharedOptions.SCHEMA_FILE);
    if (named.isEmpty()) {
      return options;
    }
    if (options.find(SharedOptions.SCHEMA).isPresent()) {
      throw new UsageException(
          "Declare the columns with InputBuilder.schema() or InputBuilder.schemaFile(), not both.");
    }
    Listing listing =
        Listing.of(List.of(named.get()), ReadOptions.of(options.configuration(), Map.of()));
    InputFile file = listing.schemaBearers().get(0);
    Format parquet = Formats.named("parquet", options.configuration().getClassLoader());
    Schema schema =
        listing.standsForOthers(file)
            ? listing.schema(file, parquet)
            : FileErrors.naming(file, () -> read(file, parquet, options));
    List<Column> columns = new ArrayList<>();
    for (Column column : schema.columns()) {
      // pandas adds its row numbers to a file that is only meant to give types.
      if (!column.name().matches("__index_level_\\d+__")
          || hasColumn(input, column.name(), options)) {
        columns.add(column);
      }
    }
    return options.with(SharedOptions.SCHEMA.name(), Schema.of(columns).toString());
  }

  private static boolean hasColumn(Listing input, String name, ReadOptions options)
      throws IOException {
    InputFile first = input.schemaBearers().get(0);
    Format format = new FormatChooser(options, input.tableFormats(), Map.of()).of(first);
    return input.schema(first, format).find(name) >= 0;
  }

  private static Schema read(InputFile file, Format parquet, ReadOptions options)
      throws IOException {
    byte[] start;
    try (InputStream in = file.open(options.configuration())) {
      start = in.readNBytes(LONGEST_AVRO_SCHEMA);
    }
    String text = new String(start, UTF_8);
    return text.startsWith("PAR1")
        ? parquet.schema(file, options)
        : ((SchemaLanguage) Formats.named("avro", options.configuration().getClassLoader()))
            .parseSchema(text.startsWith("\uFEFF") ? text.substring(1) : text);
  }
}
