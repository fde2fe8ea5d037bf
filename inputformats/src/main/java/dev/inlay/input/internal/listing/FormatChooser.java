package dev.inlay.input.internal.listing;

import dev.inlay.input.Formats;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.compression.Compression;
import dev.inlay.internal.text.PathText;
import dev.inlay.tuple.Schema;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** Says which format a file is in. */
public final class FormatChooser {
  /** The note that has tab-separated files read as {@code csv}, which detects their tabs. */
  private static final String TSV_AS_CSV = "tsv-as-csv";

  private final Map<Path, Format> tables = new HashMap<>();
  private final Map<String, Format> byExtension = new HashMap<>();
  private final Format otherwise;
  private final Map<Path, TableColumns> evolved;

  /**
   * Takes the folders of tables, each with the format that its files have whatever the options say,
   * and the columns of those among them whose files may have others.
   */
  public FormatChooser(
      ReadOptions options, Map<Path, String> tableFormats, Map<Path, TableColumns> evolved) {
    this.evolved = evolved;
    ClassLoader loader = options.configuration().getClassLoader();
    Map<String, Format> byName = new HashMap<>();
    tableFormats.forEach(
        (folder, name) ->
            tables.put(folder, byName.computeIfAbsent(name, same -> Formats.named(name, loader))));
    Optional<String> named =
        options.find(SharedOptions.FORMAT).or(() -> options.get("readme").map(given -> "cds"));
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
  public static ReadOptions unitingText(ReadOptions options, Listing listing) {
    FormatChooser formats = new FormatChooser(options, listing.tableFormats(), Map.of());
    Set<String> names = new HashSet<>();
    listing.schemaBearers().forEach(file -> names.add(formats.of(file).name()));
    return names.containsAll(List.of("csv", "tsv"))
        ? options.withNotes(options.notes().with(TSV_AS_CSV, "true"))
        : options;
  }

  public static FormatChooser read(DataInput in, ReadOptions options) throws IOException {
    Map<Path, String> tableFormats = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      tableFormats.put(new Path(Text.readString(in)), Text.readString(in));
    }
    Map<Path, TableColumns> evolved = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      evolved.put(
          new Path(Text.readString(in)),
          new TableColumns(
              Schema.parse(Text.readString(in)), List.of(WritableUtils.readStringArray(in))));
    }
    return new FormatChooser(options, tableFormats, evolved);
  }

  public void write(DataOutput out) throws IOException {
    out.writeInt(tables.size());
    for (Map.Entry<Path, Format> table : new TreeMap<>(tables).entrySet()) {
      Text.writeString(out, table.getKey().toString());
      Text.writeString(out, table.getValue().name());
    }
    out.writeInt(evolved.size());
    for (Map.Entry<Path, TableColumns> table : new TreeMap<>(evolved).entrySet()) {
      Text.writeString(out, table.getKey().toString());
      Text.writeString(out, table.getValue().schema().toString());
      WritableUtils.writeStringArray(out, table.getValue().inFolders().toArray(String[]::new));
    }
  }

  public Format of(InputFile file) {
    Format ofTable = tableFormat(file);
    if (ofTable != null) {
      return ofTable;
    }
    String name = Compression.stripSuffix(file.name()).toLowerCase(Locale.ROOT);
    int dot = name.lastIndexOf('.');
    return dot < 0 ? otherwise : byExtension.getOrDefault(name.substring(dot + 1), otherwise);
  }

  /** What messages call a file whose columns differ: for a dataset, its folder. */
  public String label(InputFile file) {
    return PathText.of(isInTable(file) ? file.path().getParent() : file.path());
  }

  public boolean isInTable(InputFile file) {
    return tableFormat(file) != null;
  }

  /** The columns of the file's table, if the file's own may differ. */
  public @Nullable TableColumns tableColumns(InputFile file) {
    Path folder = evolved.isEmpty() ? null : tableFolder(file);
    return folder == null ? null : evolved.get(folder);
  }

  private @Nullable Format tableFormat(InputFile file) {
    Path folder = tableFolder(file);
    return folder == null ? null : tables.get(folder);
  }

  private @Nullable Path tableFolder(InputFile file) {
    Path folder = tables.isEmpty() ? null : file.path().getParent();
    // A table may keep its files in folders such as year=2024.

    while (folder != null && !tables.containsKey(folder) && folder.getName().contains("=")) {
      folder = folder.getParent();
    }
    return folder;
  }
}
