package dev.inlay.asset.internal.yaml;

import dev.inlay.input.Input;
import dev.inlay.input.spi.SharedOptions;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Reads a source asset: paths, and the command line's input options. */
public final class Sources {
  private static final Set<String> FORMATS =
      Set.of("csv", "tsv", "fixed", "ecsv", "fits", "parquet", "avro");
  private static final String[] OPTIONS =
      """
      format file-list columns fields schema schema-file type separator record-separator
      merge-separators quote escape strict-quotes null no-header skip comment trim trim-leading
      trim-trailing charset date-format decimal-comma parser positions record-length layout hdu
      on-error max-errors max-record-size
      """
          .strip()
          .split("\\s+");

  private Sources() {}

  public static Input read(Item asset, Path folder) {
    Input input =
        Input.of(
            asset.get("source").list().stream()
                .map(each -> each.path(folder))
                .toArray(Path[]::new));
    Item options = asset.find("options").orElse(null);
    if (options == null) {
      return input;
    }
    // A user's format may have any options.
    if (FORMATS.contains(options.find(SharedOptions.FORMAT.name()).map(Item::text).orElse("csv"))) {
      options.allow(OPTIONS);
    }
    for (Map.Entry<String, Item> option : options.entries().entrySet()) {
      String name = option.getKey();
      Item value = option.getValue();
      input =
          switch (name) {
            case "columns", "fields", "null", "date-format" -> input.withList(name, value.texts());
            case "type" -> input.with(SharedOptions.TYPES.name(), value.columns().toString());
            case "schema" -> input.with(name, value.columns().toString());
            case "schema-file" -> input.with(name, value.path(folder).toString());
            default -> input.with(name, value.text());
          };
    }
    return input;
  }
}
