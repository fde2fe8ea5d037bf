package dev.inlay.cli;

import dev.inlay.cli.AlignedColumns.Heading;
import dev.inlay.index.Key;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.value.ValueText;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints {@link Info} for people. */
final class InfoText {
  private static final int BAR_CELLS = 12;

  private static final String UNKNOWN = "?";

  private InfoText() {}

  static void print(Info info, Console console) throws IOException {
    printFacts(facts(info), console);
    console.print("\n");
    printColumns(info.schema(), console);
    Manifest dataset = info.dataset();
    if (dataset != null && !dataset.partitions().isEmpty()) {
      console.print("\n");
      printPartitions(dataset, info.bytesByName(), console);
    }
    CatalogInfo catalog = info.catalog();
    if (catalog != null && !catalog.files().isEmpty()) {
      console.print("\n");
      catalog.printPixels(console);
    }
  }

  private static List<Map.Entry<String, String>> facts(Info info) {
    List<Map.Entry<String, String>> facts = new ArrayList<>();
    facts.add(Map.entry("path", info.path()));
    facts.add(Map.entry("format", info.format()));
    facts.add(
        Map.entry(
            "size",
            ByteSizes.format(info.bytes()) + " in " + Display.count(info.files().size(), "file")));
    Long rows = info.rows();
    if (rows != null) {
      facts.add(Map.entry("rows", Display.number(rows)));
    }
    Manifest dataset = info.dataset();
    if (dataset != null) {
      String order = dataset.isSorted() ? " (sorted)" : " (files may overlap or be unsorted)";
      List<String> index = dataset.indexColumns();
      facts.add(Map.entry("index", index.isEmpty() ? "none" : String.join(", ", index) + order));
      if (!dataset.partitionColumns().isEmpty()) {
        facts.add(Map.entry("partitioned by", String.join(", ", dataset.partitionColumns())));
      }
    } else if (info.files().size() > 1 && info.catalog() == null) {
      facts.add(Map.entry("first file", info.files().get(0).toString()));
    }
    if (info.rejects() > 0) {
      facts.add(Map.entry("rejects", Display.number(info.rejects())));
    }
    if (dataset != null && !dataset.outdatedFiles().isEmpty()) {
      facts.add(Map.entry("older schema", Display.count(dataset.outdatedFiles().size(), "file")));
    }
    facts.addAll(info.details().entrySet());
    return facts;
  }

  private static void printFacts(List<Map.Entry<String, String>> facts, Console console)
      throws IOException {
    int width = facts.stream().mapToInt(fact -> fact.getKey().length()).max().orElse(0);
    for (Map.Entry<String, String> fact : facts) {
      String padding = " ".repeat(width - fact.getKey().length() + 2);
      console.print(Display.harmless(fact.getKey() + padding + fact.getValue()) + "\n");
    }
  }

  private static void printColumns(Schema schema, Console console) throws IOException {
    Map<String, Function<Column, String>> cells = new LinkedHashMap<>();
    cells.put("column", Column::name);
    cells.put("type", column -> column.type() + (column.nullable() ? "" : " not null"));
    if (schema.columns().stream().anyMatch(column -> !column.unit().isEmpty())) {
      cells.put("unit", Column::unit);
    }
    if (schema.columns().stream().anyMatch(column -> !column.ucd().isEmpty())) {
      cells.put("ucd", Column::ucd);
    }
    if (schema.columns().stream().anyMatch(column -> !column.description().isEmpty())) {
      cells.put("description", Column::description);
    }
    AlignedColumns table =
        new AlignedColumns(
            console, cells.keySet().stream().map(title -> new Heading(title, false)).toList());
    for (Column column : schema.columns()) {
      table.add(cells.values().stream().map(cell -> cell.apply(column)).toList());
    }
    table.flush();
  }

  private static void printPartitions(Manifest dataset, Map<String, Long> sizes, Console console)
      throws IOException {
    List<Heading> headings =
        List.of(
            new Heading("file", false),
            new Heading("rows", true),
            new Heading("size", true),
            new Heading("", false),
            new Heading("least", false),
            new Heading("greatest", false));
    AlignedColumns table =
        new AlignedColumns(
            console, dataset.indexColumns().isEmpty() ? headings.subList(0, 4) : headings);
    double largest = sizes.values().stream().reduce(1L, Math::max);
    for (Partition partition : dataset.partitions()) {
      Long rows = partition.rows();
      long bytes = sizes.getOrDefault(partition.file(), 0L);
      table.add(
          List.of(
              partition.file(),
              rows == null ? UNKNOWN : Display.number(rows),
              ByteSizes.format(bytes),
              Display.bar(bytes / largest, BAR_CELLS),
              bound(partition.lower()),
              bound(partition.upper())));
    }
    table.flush();
  }

  private static String bound(@Nullable Key key) {
    if (key == null) {
      return UNKNOWN;
    }
    return Display.shortened(ValueText.of(key));
  }
}
