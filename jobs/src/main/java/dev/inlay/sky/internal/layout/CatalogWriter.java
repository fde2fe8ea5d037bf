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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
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

  public CatalogWriter setAll(Map<String, String> more) {
    properties.putAll(more);
    return this;
  }

  /** Moves the pixels into place, and writes the properties that were {@link #set} and theirs. */
  public void finish(Schema schema, SortedMap<Pixel, StagedPartition> files) throws IOException {
    StringBuilder pixels = new StringBuilder("Norder,Npix\n");
    StringBuilder checksums = new StringBuilder("Norder,Npix,rows,bytes,crc32c\n");
    Map<String, StagedPartition> byName = new LinkedHashMap<>();
    for (Map.Entry<Pixel, StagedPartition> file : files.entrySet()) {
      Pixel pixel = file.getKey();
      Partition facts = file.getValue().partition();
      byName.put(
          CatalogFiles.stem(pixel.order(), pixel.number()) + CatalogFiles.SUFFIX, file.getValue());
      String line = pixel.order() + "," + pixel.number();
      pixels.append(line).append('\n');
      checksums.append(
          line + "," + facts.rows() + "," + facts.bytes() + "," + facts.crc32c() + "\n");
    }
    write(CatalogFiles.PARTITION_INFO, pixels.toString().getBytes(UTF_8));
    write(CatalogFiles.CHECKSUMS, checksums.toString().getBytes(UTF_8));
    double coverage =
        files.keySet().stream().mapToDouble(p -> 1.0 / (double) Healpix.pixels(p.order())).sum();
    set("hats_col_healpix", Healpix.INDEX_COLUMN);
    set("hats_col_healpix_order", Healpix.FINEST);
    set(CatalogFiles.SUFFIX_PROPERTY, CatalogFiles.SUFFIX);
    set("hats_order", files.keySet().stream().mapToInt(Pixel::order).max().orElse(0));
    set("moc_sky_fraction", String.format(Locale.ROOT, "%.5f", coverage));
    layOut(schema, byName);
  }

  /** As {@link #finish}, for the files of an index, in order. */
  public void finishIndex(Schema schema, List<StagedPartition> files) throws IOException {
    Map<String, StagedPartition> byName = new LinkedHashMap<>();
    files.forEach(file -> byName.put("index/part." + byName.size() + CatalogFiles.SUFFIX, file));
    layOut(schema, byName);
  }

  private void layOut(Schema schema, Map<String, StagedPartition> byName) throws IOException {
    Path dataset = new Path(folder, CatalogFiles.DATASET);
    new SummaryFiles(store.fileSystem(), dataset).write(schema, byName);
    set(
        ROWS,
        byName.values().stream().mapToLong(file -> requireNonNull(file.partition().rows())).sum());
    set(
        "hats_estsize",
        byName.values().stream().mapToLong(file -> requireNonNull(file.partition().bytes())).sum()
            / 1024);
    properties.putIfAbsent("hats_builder", "Inlay v" + Release.version());
    properties.putIfAbsent(
        "hats_creation_date",
        LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MINUTES) + "UTC");
    properties.putIfAbsent("hats_release_date", "2025-08-22");
    properties.putIfAbsent("hats_version", "v1.0");
    writeOwnProperties();
    for (Map.Entry<String, StagedPartition> file : byName.entrySet()) {
      move(file.getValue().path(), new Path(dataset, file.getKey()));
    }
  }

  /** Writes a catalog's properties under both their names. */
  public void writeOwnProperties() throws IOException {
    writeProperties(CatalogFiles.PROPERTIES);
    writeProperties(CatalogFiles.OLD_PROPERTIES);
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
