package dev.inlay.input.internal;

import dev.inlay.input.Formats;
import dev.inlay.input.parquet.internal.ParquetFormat;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.compression.Compression;
import dev.inlay.internal.text.PathText;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Says which format a file is in. */
final class FormatChooser {
  /** The note that has tab-separated files read as {@code csv}, which detects their tabs. */
  private static final String TSV_AS_CSV = "tsv-as-csv";

  private final Set<Path> datasets;
  private final Map<String, Format> byExtension = new HashMap<>();
  private final Format otherwise;
  private final Format parquet = new ParquetFormat();

  /** Files in these folders of datasets are Parquet, whatever the options say. */
  FormatChooser(ReadOptions options, Collection<Path> datasets) {
    this.datasets = Set.copyOf(datasets);
    ClassLoader loader = options.configuration().getClassLoader();
    Optional<String> named = options.find(SharedOptions.FORMAT);
    otherwise = Formats.named(named.orElse("csv"), loader);
    if (named.isEmpty()) {
      boolean tsvAsCsv = options.notes().getBoolean(TSV_AS_CSV, false);
      for (Format format : Formats.all(loader)) {
        Format reader = tsvAsCsv && format.name().equals("tsv") ? otherwise : format;
        format.extensions().forEach(extension -> byExtension.putIfAbsent(extension, reader));
      }
    }
  }

  /** Options under which all delimited files are in one format, and so infer their types as one. */
  static ReadOptions unitingText(ReadOptions options, Listing listing) {
    FormatChooser formats = new FormatChooser(options, listing.datasets());
    Set<String> names = new HashSet<>();
    listing.schemaBearers().forEach(file -> names.add(formats.of(file).name()));
    return names.containsAll(List.of("csv", "tsv"))
        ? options.withNotes(options.notes().with(TSV_AS_CSV, "true"))
        : options;
  }

  Set<Path> datasets() {
    return datasets;
  }

  Format of(InputFile file) {
    if (isInDataset(file)) {
      return parquet;
    }
    String name = Compression.stripSuffix(file.path().getName()).toLowerCase(Locale.ROOT);
    int dot = name.lastIndexOf('.');
    return dot < 0 ? otherwise : byExtension.getOrDefault(name.substring(dot + 1), otherwise);
  }

  /** What messages call a file whose columns differ: for a dataset, its folder. */
  String label(InputFile file) {
    return PathText.of(isInDataset(file) ? file.path().getParent() : file.path());
  }

  boolean isInDataset(InputFile file) {
    Path folder = datasets.isEmpty() ? null : file.path().getParent();
    // A table may keep its files in folders such as year=2024.

    while (folder != null && !datasets.contains(folder) && folder.getName().contains("=")) {
      folder = folder.getParent();
    }
    return folder != null && datasets.contains(folder);
  }
}
