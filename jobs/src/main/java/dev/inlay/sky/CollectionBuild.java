package dev.inlay.sky;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.PartitionJob;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.sky.internal.index.IndexInput;
import dev.inlay.sky.internal.layout.CatalogProperties;
import dev.inlay.sky.internal.layout.CatalogWriter;
import dev.inlay.sky.internal.margin.MarginJob;
import dev.inlay.sky.internal.rows.PixelRows;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.apache.hadoop.fs.Path;

/** Stages a catalog's margins and indexes, and the properties that make a collection of them. */
final class CollectionBuild {
  static final String CATALOG_FOLDER = "catalog";

  /** An index is read by its files' bounds, so they are kept small. */
  private static final long INDEX_FILE_ROWS = 1_000_000;

  private final JobRunner runner;
  private final Path folder;
  private final WriteOptions pages;
  private final Map<String, String> properties;
  private final Set<String> takenNames;
  private final String name;

  /**
   * Takes the staging folder that stands for the collection's.
   *
   * @param properties the collection's so far, with its name and its primary catalog
   * @param takenNames what its folder holds already
   */
  CollectionBuild(
      JobRunner runner,
      Path folder,
      WriteOptions options,
      Map<String, String> properties,
      Set<String> takenNames) {
    this.runner = runner;
    this.folder = folder;
    pages =
        WriteOptions.defaults()
            .withCompression(options.compression())
            .withEncoding(options.encoding());
    this.properties = new LinkedHashMap<>(properties);
    this.takenNames = new HashSet<>(takenNames);
    name = requireNonNull(properties.get(CatalogProperties.NAME));
  }

  /** Returns the folders of the margins. */
  List<Path> stage(PixelRows catalog, List<Double> margins, List<String> indexes, Stage stage)
      throws IOException {
    int steps = margins.size() + indexes.size();
    List<Path> marginFolders = new ArrayList<>();
    for (double arcseconds : margins) {
      marginFolders.add(
          addMargin(catalog, arcseconds, stage.share("Margins", marginFolders.size(), steps)));
    }
    for (int i = 0; i < indexes.size(); i++) {
      addIndex(catalog, indexes.get(i), stage.share("Indexes", margins.size() + i, steps));
    }
    properties.remove(CatalogProperties.DEFAULT_COLUMNS);
    writer(folder).setAll(properties).writeProperties(CatalogFiles.COLLECTION);
    return marginFolders;
  }

  private Path addMargin(PixelRows catalog, double arcseconds, Stage stage) throws IOException {
    SortedMap<Pixel, StagedPartition> files =
        runner.refitting(() -> new MarginJob(runner, catalog, arcseconds).run(pages, stage));
    BigDecimal width = BigDecimal.valueOf(arcseconds);
    String member =
        freeName(
            properties.containsKey(CatalogFiles.MARGINS_PROPERTY)
                ? "margin_" + width.stripTrailingZeros().toPlainString() + "arcs"
                : "margin",
            takenNames);
    describe(member, "margin")
        .set(CatalogFiles.RA_PROPERTY, catalog.positions().get(0))
        .set(CatalogFiles.DEC_PROPERTY, catalog.positions().get(1))
        .set(CatalogWriter.MARGIN, width.toPlainString())
        .finish(catalog.plan().schema(), files);
    list(CatalogFiles.MARGINS_PROPERTY, member);
    properties.putIfAbsent("default_margin", member);
    return new Path(folder, member);
  }

  private void addIndex(PixelRows catalog, String column, Stage stage) throws IOException {
    IndexInput input = new IndexInput(runner, catalog, column);
    WriteOptions sorted = pages.withIndex(List.of(column)).withRowsPerPartition(INDEX_FILE_ROWS);
    List<StagedPartition> files =
        catalog.plan().files().isEmpty()
            ? List.of()
            : runner
                .refitting(
                    () -> new PartitionJob<>(runner, input, sorted).run(stage.from(), stage.to()))
                .files();
    String member =
        freeName(
            "index_"
                + column
                    .substring(0, Math.min(column.length(), 64))
                    .replaceAll("[^A-Za-z0-9_-]", "_"),
            takenNames);
    describe(member, "index")
        .set(CatalogProperties.INDEX_COLUMN, column)
        .finishIndex(input.schema(), files);
    list(CatalogFiles.INDEXES_PROPERTY, column + " " + member);
    properties.putIfAbsent("default_index", column);
  }

  private CatalogWriter describe(String member, String type) throws IOException {
    return writer(new Path(folder, member))
        .set(CatalogProperties.NAME, name + "_" + member)
        .set(CatalogWriter.TYPE, type)
        .set(
            CatalogFiles.PRIMARY_PROPERTY,
            requireNonNull(properties.get(CatalogFiles.PRIMARY_PROPERTY)));
  }

  private void list(String property, String words) {
    properties.merge(property, words, (before, more) -> (before + " " + more).strip());
  }

  /** Takes a name that is not yet taken. */
  static String freeName(String wanted, Set<String> takenNames) {
    String free = wanted;
    for (int n = 2; !takenNames.add(free); n++) {
      free = wanted + "_" + n;
    }
    return free;
  }

  private CatalogWriter writer(Path target) throws IOException {
    return new CatalogWriter(Store.of(target, runner.configuration()), target);
  }
}
