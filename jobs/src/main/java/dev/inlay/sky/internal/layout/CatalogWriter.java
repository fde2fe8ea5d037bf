package dev.inlay.sky.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.job.internal.run.Release;
import dev.inlay.manifest.Partition;
import dev.inlay.sky.Pixel;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.plan.SkyMap;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import org.apache.hadoop.fs.Path;

/** Lays staged files out as one HATS catalog, and writes what describes them. */
public final class CatalogWriter {
  public static final String ROW_GROUPS_FILE = "_metadata";

  public static final String TYPE = "dataproduct_type";
  public static final String ROWS = "hats_nrows";
  public static final String MARGIN = "hats_margin_threshold";

  private final Store store;
  private final Path folder;
  private final Map<String, Object> properties = new LinkedHashMap<>();

  public CatalogWriter(Store store, Path folder) {
    this.store = store;
    this.folder = folder;
  }

  public CatalogWriter set(String property, Object value) {
    properties.put(property, value);
    return this;
  }

  public void addSkyMap(SkyMap map) throws IOException {
    byte[] file = SkyMapFile.of(map);
    write("skymap.fits", file);
    // LSDB takes a catalog's coverage from the older name.
    write("point_map.fits", file);
    set("hats_skymap_order", map.order());
  }

  /** Moves the files into place, and writes the properties that were {@link #set} and theirs. */
  public void finish(Schema schema, SortedMap<Pixel, StagedPartition> files) throws IOException {
    Path dataset = new Path(folder, CatalogFiles.DATASET);
    StringBuilder pixels = new StringBuilder("Norder,Npix\n");
    StringBuilder checksums = new StringBuilder("Norder,Npix,rows,bytes,crc32c\n");
    Map<String, StagedPartition> byName = new LinkedHashMap<>();
    long rows = 0;
    long bytes = 0;
    for (Map.Entry<Pixel, StagedPartition> file : files.entrySet()) {
      Pixel pixel = file.getKey();
      Partition facts = file.getValue().partition();
      String name = CatalogFiles.stem(pixel.order(), pixel.number()) + CatalogFiles.SUFFIX;
      byName.put(name, file.getValue());
      bytes += requireNonNull(facts.bytes());
      rows += requireNonNull(facts.rows());
      String line = pixel.order() + "," + pixel.number();
      pixels.append(line).append('\n');
      checksums.append(
          line + "," + facts.rows() + "," + facts.bytes() + "," + facts.crc32c() + "\n");
    }
    new SummaryFiles(store.fileSystem(), dataset).write(schema, byName);
    write(CatalogFiles.PARTITION_INFO, pixels.toString().getBytes(UTF_8));
    write(CatalogFiles.CHECKSUMS, checksums.toString().getBytes(UTF_8));
    describe(files.keySet(), rows, bytes);
    writeProperties(CatalogFiles.PROPERTIES);
    writeProperties(CatalogFiles.OLD_PROPERTIES);
    for (Map.Entry<String, StagedPartition> file : byName.entrySet()) {
      move(file.getValue().path(), new Path(dataset, file.getKey()));
    }
  }

  private void describe(Set<Pixel> pixels, long rows, long bytes) {
    double coverage =
        pixels.stream().mapToDouble(p -> 1.0 / (double) Healpix.pixels(p.order())).sum();
    set(ROWS, rows);
    set("hats_col_healpix", Healpix.INDEX_COLUMN);
    set("hats_col_healpix_order", Healpix.FINEST);
    set(CatalogFiles.SUFFIX_PROPERTY, CatalogFiles.SUFFIX);
    set("hats_order", pixels.stream().mapToInt(Pixel::order).max().orElse(0));
    set("moc_sky_fraction", String.format(Locale.ROOT, "%.5f", coverage));
    set("hats_estsize", bytes / 1024);
    set("hats_builder", "Inlay v" + Release.version());
    set(
        "hats_creation_date",
        LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MINUTES) + "UTC");
    set("hats_release_date", "2025-08-22");
    set("hats_version", "v1.0");
  }

  /** Writes the properties that were {@link #set}, in that order. */
  public void writeProperties(String name) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Map.Entry<String, Object> property : properties.entrySet()) {
      Properties one = new Properties();
      one.setProperty(property.getKey(), property.getValue().toString());
      StringWriter stored = new StringWriter();
      one.store(stored, null);
      // The line before it is a comment with the date.
      text.append(stored.toString().lines().skip(1).findFirst().orElseThrow()).append('\n');
    }
    write(name, text.toString().getBytes(UTF_8));
  }

  public void write(String name, byte[] content) throws IOException {
    try (OutputStream out = store.create(new Path(folder, name))) {
      out.write(content);
    }
  }

  private void move(Path from, Path to) throws IOException {
    store.makeFolder(to.getParent());
    store.move(from, to);
  }
}
