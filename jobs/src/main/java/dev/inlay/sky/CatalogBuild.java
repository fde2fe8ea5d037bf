package dev.inlay.sky;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.internal.table.hats.HatsLayout;
import dev.inlay.job.Keep;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.Arrangement;
import dev.inlay.job.internal.partition.Fences;
import dev.inlay.job.internal.partition.PartitionJob;
import dev.inlay.job.internal.partition.StagedDataset;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.job.internal.shuffle.KeyRanges;
import dev.inlay.manifest.Partition;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.index.IndexInput;
import dev.inlay.sky.internal.layout.CatalogProperties;
import dev.inlay.sky.internal.layout.CatalogWriter;
import dev.inlay.sky.internal.layout.DensityPicture;
import dev.inlay.sky.internal.plan.PixelCounts;
import dev.inlay.sky.internal.plan.SkyPlan;
import dev.inlay.sky.internal.rows.IndexedInput;
import dev.inlay.sky.internal.rows.PixelRows;
import dev.inlay.sky.internal.rows.SkyRows;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The steps from an input to a catalog: count, partition, make margins and indexes, and lay out.
 */
final class CatalogBuild {
  private static final long DEFAULT_ROW_LIMIT = 1_000_000;

  /** A first guess at a value's size on disk, which the first files then correct. */
  private static final int BYTES_A_VALUE = 6;

  /** How far the progress has come after each step. */
  private static final double COUNTED = 0.2;

  private static final double WRITTEN_BEFORE_EXTRAS = 0.7;

  /** Staged pixels, and the row limit that they were chosen by. */
  private record Pixels(
      SkyPlan plan, StagedDataset written, long rowLimit, CompletableFuture<byte[]> picture) {}

  private final JobRunner runner;
  private final Configuration conf;
  private final WriteOptions options;
  private final Extras extras;
  private final String name;
  private final TableWrite write;
  private final Path folder;
  private SkyOptions sky;

  /** The properties of the input, if it is a catalog. */
  private final Map<String, String> source = new LinkedHashMap<>();

  CatalogBuild(TableWrite write, SkyOptions sky, WriteOptions options, String name) {
    this.runner = write.runner();
    this.conf = runner.configuration();
    this.sky = sky;
    this.options = options;
    this.name = name;
    this.write = write;
    extras = sky.extras();
    folder = new Path(write.staging().folder(), "output");
  }

  /** The figures are those of the catalog itself. */
  TableWrite.Staged stage(Input input) throws IOException {
    ScanPlan first = write.plan(input);
    if (!first.tables().isEmpty() && first.tables().get(0).layout() instanceof HatsLayout) {
      Path catalog = first.tables().get(0).folder().getParent();
      source.putAll(CatalogFiles.at(catalog, conf).map(CatalogFiles::properties).orElse(Map.of()));
      // A collection's own name and title come before those of its catalog.
      source.putAll(CatalogFiles.collection(Store.qualify(input.paths().get(0), conf), conf));
      sky = sky.completedFrom(source);
    }
    if (extras.needsCollection() && sky.catalogType() == CatalogType.MAP) {
      throw new UsageException(
          "Only a catalog of objects or sources takes SkyOptions.withMargin() or Extras.withIdIndex().");
    }
    StagedDataset written = run(input, first);
    return new TableWrite.Staged(
        Content.ofFolder(new HatsLayout(), folder, written.rejects()), written.result());
  }

  private StagedDataset run(Input input, ScanPlan first) throws IOException {
    Optional<Input> retyped = SkyRows.retyped(input, first, sky);
    if (retyped.isPresent()) {
      return run(retyped.get(), write.plan(retyped.get()));
    }
    return runner.replanning(
        first,
        plan -> {
          Optional<Input> again = SkyRows.retyped(input, plan, sky);
          return again.isPresent()
              ? run(again.get(), write.plan(again.get()))
              : build(SkyRows.of(input, plan, sky, runner.listener()));
        });
  }

  private StagedDataset build(SkyRows rows) throws IOException {
    Map<String, String> properties = new LinkedHashMap<>(Map.of(CatalogProperties.NAME, name));
    properties.putAll(CatalogProperties.inherited(source, rows.schema()));
    properties.putAll(CatalogProperties.checked(extras.properties(), rows.schema()));
    List<String> indexes =
        extras.idIndexes().stream()
            .map(column -> IndexInput.checked(column, rows.schema()))
            .distinct()
            .toList();
    Pixels pixels = writeWithinLimits(rows);
    StagedDataset written = pixels.written;
    SortedMap<Pixel, StagedPartition> files = pixels.plan.pixels().assign(written.files());
    writer(folder).write(DensityPicture.FILE, pixels.picture.join());
    if (extras.needsCollection()) {
      Map<String, String> collection = new LinkedHashMap<>(properties);
      collection.put(CatalogFiles.PRIMARY_PROPERTY, CollectionBuild.CATALOG_FOLDER);
      ScanPlan plan = StagedDataset.scan(written.files(), written.schema(), written.index(), conf);
      new CollectionBuild(
              runner, folder, options, collection, Set.of(CollectionBuild.CATALOG_FOLDER))
          .stage(
              new PixelRows(plan, pixels.plan.pixels().tiling(), rows.positions(), written.index()),
              extras.margins(),
              indexes,
              new Stage("Extending", WRITTEN_BEFORE_EXTRAS, 1));
    }

    // The files move last: until then a resumed run finds them where it left them.
    write.staging().giveUpResuming();
    CatalogWriter catalog =
        writer(extras.needsCollection() ? new Path(folder, CollectionBuild.CATALOG_FOLDER) : folder)
            .setAll(properties)
            .set(CatalogWriter.TYPE, sky.catalogType().name().toLowerCase(Locale.ROOT))
            .set(CatalogFiles.RA_PROPERTY, rows.positions().get(0))
            .set(CatalogFiles.DEC_PROPERTY, rows.positions().get(1))
            .set("hats_max_rows", pixels.rowLimit);
    if (written.index().size() > 1) {
      catalog.set(
          "hats_cols_sort", String.join(" ", written.index().subList(1, written.index().size())));
    }
    catalog.addSkyMap(pixels.plan.map());
    catalog.finish(rows.schema(), files);
    return written;
  }

  /**
   * Pixels are chosen by rows, so a limit of bytes is met by trying a limit of rows, and correcting
   * it.
   */
  private Pixels writeWithinLimits(SkyRows rows) throws IOException {
    long mostRows = options.rowsPerPartition();
    long mostBytes = options.bytesPerPartition();
    if (mostBytes == Long.MAX_VALUE) {
      return writePixels(rows, mostRows == Long.MAX_VALUE ? DEFAULT_ROW_LIMIT : mostRows);
    }
    long guess = Math.max(1, mostBytes / BYTES_A_VALUE / Footprint.leaves(rows.schema()));
    for (boolean first = true; ; first = false) {
      Pixels pixels = writePixels(rows, Math.min(guess, mostRows));
      Optional<Partition> largest =
          pixels.written.files().stream()
              .map(StagedPartition::partition)
              .max(Comparator.comparing(file -> requireNonNull(file.bytes())));
      long bytes = largest.map(Partition::bytes).orElse(0L);
      long fitting =
          (long) (0.9 * largest.map(Partition::rows).orElse(0L) * mostBytes / Math.max(1, bytes));
      // A pixel of the next coarser order has four times the rows.
      boolean tooSmall =
          first
              && pixels.rowLimit < Math.min(Math.min(mostRows, pixels.written.rows()), fitting / 4);
      if (bytes <= mostBytes && !tooSmall) {
        return pixels;
      }
      if (fitting < 1) {
        throw new UsageException(
            "WriteOptions.withBytesPerPartition() is too small for a file with one row.");
      }
      runner
          .listener()
          .notice(
              "The largest pixel came out at %s, so the pixels are chosen again."
                  .formatted(ByteSizes.format(bytes)));
      guess = fitting;
    }
  }

  private Pixels writePixels(SkyRows rows, long rowLimit) throws IOException {
    Set<String> index = new LinkedHashSet<>(List.of(Healpix.INDEX_COLUMN));
    index.addAll(rows.schema().select(options.index()).names());
    var job =
        new PartitionJob<>(
            runner,
            new IndexedInput(runner, rows),
            options.withIndex(List.copyOf(index)).withBytesPerPartition(Long.MAX_VALUE),
            new Arrangement(Keep.ALL, Fences.NONE, false, PixelRows.steering(sky.rowGroupRows())));
    SkyPlan plan = SkyPlan.of(runner, rows, sky, rowLimit, new Stage("Counting", 0, COUNTED));
    PixelCounts pixels = plan.pixels();
    var picture =
        CompletableFuture.supplyAsync(() -> DensityPicture.draw(plan.map(), pixels.tiling()));
    KeyRanges ranges = pixels.ranges(job.wantedReducers(pixels.total()));
    return new Pixels(
        plan,
        job.runFilePerRange(
            ranges, pixels.total(), COUNTED, extras.needsCollection() ? WRITTEN_BEFORE_EXTRAS : 1),
        rowLimit,
        picture);
  }

  private CatalogWriter writer(Path target) throws IOException {
    return new CatalogWriter(Store.of(target, conf), target);
  }
}
