package dev.inlay.sky;

import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.internal.table.hats.HatsLayout;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.PartitionJob;
import dev.inlay.job.internal.partition.StagedDataset;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.job.internal.shuffle.KeyRanges;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.geometry.Tiling;
import dev.inlay.sky.internal.layout.CatalogWriter;
import dev.inlay.sky.internal.layout.DensityPicture;
import dev.inlay.sky.internal.margin.MarginJob;
import dev.inlay.sky.internal.plan.PixelCounts;
import dev.inlay.sky.internal.plan.SkyPlan;
import dev.inlay.sky.internal.rows.IndexedInput;
import dev.inlay.sky.internal.rows.SkyRows;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The steps from an input to a catalog: count, partition, lay out, and then the margin. */
final class CatalogBuild {
  private static final long DEFAULT_ROW_LIMIT = 1_000_000;
  private static final String CATALOG_FOLDER = "catalog";
  private static final String MARGIN_FOLDER = "margin";

  /** How far the progress has come after each step. */
  private static final double COUNTED = 0.2;

  private static final double WRITTEN_BEFORE_MARGIN = 0.75;

  private final JobRunner runner;
  private final Configuration conf;
  private final SkyOptions sky;
  private final WriteOptions options;
  private final long rowLimit;
  private final String name;
  private final TableWrite write;
  private final Path folder;
  private final boolean hasMargin;

  CatalogBuild(TableWrite write, SkyOptions sky, WriteOptions options, String name) {
    this.runner = write.runner();
    this.conf = runner.configuration();
    this.sky = sky;
    this.options = options;
    this.name = name;
    this.write = write;
    folder = new Path(write.staging().folder(), "output");
    long limit = options.rowsPerPartition();
    rowLimit = limit == Long.MAX_VALUE ? DEFAULT_ROW_LIMIT : limit;
    hasMargin = sky.marginArcseconds() > 0;
  }

  /** The figures are those of the catalog itself. */
  TableWrite.Staged stage(Input input) throws IOException {
    StagedDataset written = run(input);
    return new TableWrite.Staged(
        Content.ofFolder(new HatsLayout(), folder, written.rejects()), written.result());
  }

  private StagedDataset run(Input input) throws IOException {
    ScanPlan first = write.plan(input);
    Optional<Input> retyped = SkyRows.retyped(input, first, sky);
    if (retyped.isPresent()) {
      return run(retyped.get());
    }
    return runner.replanning(
        first,
        plan -> {
          Optional<Input> again = SkyRows.retyped(input, plan, sky);
          return again.isPresent()
              ? run(again.get())
              : build(SkyRows.of(input, plan, sky, runner.listener()));
        });
  }

  private StagedDataset build(SkyRows rows) throws IOException {
    Set<String> index = new LinkedHashSet<>(List.of(Healpix.INDEX_COLUMN));
    index.addAll(rows.schema().select(options.index()).names());
    WriteOptions sorted = options.withIndex(List.copyOf(index));
    var job = new PartitionJob<>(runner, new IndexedInput(runner, rows), sorted);

    SkyPlan plan = SkyPlan.of(runner, rows, sky, rowLimit, new Stage("Counting", 0, COUNTED));
    PixelCounts pixels = plan.pixels();
    var picture =
        CompletableFuture.supplyAsync(() -> DensityPicture.draw(plan.map(), pixels.tiling()));
    KeyRanges ranges = pixels.ranges(job.wantedReducers(pixels.total()));
    StagedDataset written =
        job.runFilePerRange(ranges, pixels.total(), COUNTED, hasMargin ? WRITTEN_BEFORE_MARGIN : 1);

    SortedMap<Pixel, StagedPartition> files = pixels.assign(written.files());

    writer(folder).write(DensityPicture.FILE, picture.join());
    if (hasMargin) {
      buildMargin(written, rows, pixels.tiling());
    }
    // The files move last: until then a resumed run finds them where it left them.
    write.staging().giveUpResuming();
    Path catalogFolder = hasMargin ? new Path(folder, CATALOG_FOLDER) : folder;
    String type = sky.catalogType().name().toLowerCase(Locale.ROOT);
    CatalogWriter catalog =
        describe(catalogFolder, name, type, rows).set("hats_max_rows", rowLimit);
    if (index.size() > 1) {
      catalog.set("hats_cols_sort", String.join(" ", sorted.index().subList(1, index.size())));
    }
    catalog.addSkyMap(plan.map());
    catalog.finish(rows.schema(), files);

    return written;
  }

  private void buildMargin(StagedDataset catalog, SkyRows rows, Tiling pixels) throws IOException {
    double arcseconds = sky.marginArcseconds();
    SortedMap<Pixel, StagedPartition> files =
        new MarginJob(runner, catalog, rows.positions(), pixels, arcseconds)
            .run(options, new Stage("Margins", WRITTEN_BEFORE_MARGIN, 1));
    describe(new Path(folder, MARGIN_FOLDER), name + "_margin", "margin", rows)
        .set(CatalogFiles.PRIMARY_PROPERTY, CATALOG_FOLDER)
        .set(CatalogWriter.MARGIN, BigDecimal.valueOf(arcseconds).toPlainString())
        .finish(rows.schema(), files);
    writer(folder)
        .set("obs_collection", name)
        .set(CatalogFiles.PRIMARY_PROPERTY, CATALOG_FOLDER)
        .set("all_margins", MARGIN_FOLDER)
        .set("default_margin", MARGIN_FOLDER)
        .writeProperties(CatalogFiles.COLLECTION);
  }

  private CatalogWriter describe(Path catalog, String title, String type, SkyRows rows)
      throws IOException {
    return writer(catalog)
        .set("obs_collection", title)
        .set(CatalogWriter.TYPE, type)
        .set(CatalogFiles.RA_PROPERTY, rows.positions().get(0))
        .set(CatalogFiles.DEC_PROPERTY, rows.positions().get(1));
  }

  private CatalogWriter writer(Path target) throws IOException {
    return new CatalogWriter(Store.of(target, conf), target);
  }
}
