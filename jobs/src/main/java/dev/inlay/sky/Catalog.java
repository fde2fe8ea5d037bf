package dev.inlay.sky;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.internal.text.PathText;
import dev.inlay.sky.internal.geometry.Disc;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.layout.CatalogSchema;
import dev.inlay.sky.internal.rows.Positions;
import dev.inlay.tuple.Schema;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A HATS catalog on disk, whoever wrote it. To read all of it, give its folder to {@link Input}.
 *
 * <pre>{@code
 * Catalog stars = Catalog.open(conf, new Path("stars"));
 * try (ConeReader rows = stars.search(new Cone(56.75, 24.12, 600))) {
 *   Tuple first = rows.next();
 * }
 * }</pre>
 */
public final class Catalog {
  private static final double HALF_TURN_ARCSECONDS = 180 * 3600;

  private final CatalogFiles files;
  private final SortedMap<Pixel, Path> leaves = new TreeMap<>();

  private Catalog(CatalogFiles files) throws IOException {
    this.files = files;
    files.leaves().forEach(leaf -> leaves.put(new Pixel(leaf.order(), leaf.number()), leaf.path()));
  }

  /** Opens a catalog, or the primary catalog of a collection. */
  public static Catalog open(Configuration conf, Path folder) throws IOException {
    FileSystem fs = Store.of(folder, conf).fileSystem();
    if (!fs.exists(folder)) {
      throw new FileNotFoundException(PathText.of(folder) + " does not exist.");
    }
    Optional<CatalogFiles> files = CatalogFiles.at(fs.makeQualified(folder), conf);
    if (files.isEmpty()) {
      throw new UsageException(
          PathText.of(folder) + " is not a HATS catalog. Make one with inlay sky.");
    }
    return new Catalog(files.get());
  }

  /** What {@code hats.properties} holds. */
  public Map<String, String> properties() {
    return files.properties();
  }

  /** Reads the columns. */
  public Schema schema() throws IOException {
    return CatalogSchema.of(files);
  }

  /** The partitions, in order. */
  public List<Pixel> pixels() {
    return List.copyOf(leaves.keySet());
  }

  /** The partitions that a cone reaches, in order. */
  public List<Pixel> pixels(Cone cone) {
    Disc disc = new Disc(cone.radiusArcseconds()).moveTo(cone.ra(), cone.dec());
    return pixels().stream().filter(pixel -> disc.touches(pixel.order(), pixel.number())).toList();
  }

  /**
   * An input of this catalog, narrowed to the rows within a cone. It opens only the {@link
   * #pixels(Cone)} that the cone reaches.
   *
   * @param input this catalog's folder, with any options
   */
  public Input within(Cone cone, Input input) throws IOException {
    Schema schema = schema();
    ConeReader.requireNoMargin(files);
    List<String> position =
        Positions.columnsOf(files, schema).stream()
            .map(name -> "col('" + name.replace("\\", "\\\\").replace("'", "\\'") + "')")
            .toList();
    List<Pixel> reached = pixels(cone);
    List<String> tests = new ArrayList<>();
    input
        .options(files.conf())
        .find(SharedOptions.WHERE)
        .ifPresent(own -> tests.add("(" + own + "\n)"));
    if (!reached.isEmpty() && schema.names().contains(Healpix.INDEX_COLUMN)) {
      // Files are sorted by the index, so a range of it spares most of their pages.
      Disc disc = new Disc(cone.radiusArcseconds()).moveTo(cone.ra(), cone.dec());
      tests.add("col('" + Healpix.INDEX_COLUMN + "') >= " + disc.startIn(reached.get(0)));
      tests.add(
          "col('" + Healpix.INDEX_COLUMN + "') < " + disc.endIn(reached.get(reached.size() - 1)));
    }
    // By haversines, which keep their digits at small angles.
    String north = "sin(radians(%s - (%s)) / 2)".formatted(position.get(1), cone.dec());
    String east = "sin(radians(%s - (%s)) / 2)".formatted(position.get(0), cone.ra());
    double reach = Math.pow(Math.sin(Math.toRadians(cone.radiusArcseconds() / 3600) / 2), 2);
    if (cone.radiusArcseconds() < HALF_TURN_ARCSECONDS) {
      tests.add(
          north
              + " * "
              + north
              + " + cos(radians("
              + position.get(1)
              + ")) * "
              + Math.cos(Math.toRadians(cone.dec()))
              + " * "
              + east
              + " * "
              + east
              + " <= "
              + reach);
    }
    return input
        .with(SharedOptions.WHERE.name(), tests.isEmpty() ? "true" : String.join(" && ", tests))
        .withList(
            SharedOptions.ONLY_FILES.name(),
            reached.stream().map(pixel -> PathText.of(requireNonNull(leaves.get(pixel)))).toList());
  }

  /** Reads the rows within a cone, opening only the {@link #pixels(Cone)} that it reaches. */
  public ConeReader search(Cone cone) throws IOException {
    return search(cone, List.of());
  }

  /** As {@link #search(Cone)}, with only these columns; none means all. */
  public ConeReader search(Cone cone, List<String> columns) throws IOException {
    SortedMap<Pixel, Path> reached = new TreeMap<>(leaves);
    reached.keySet().retainAll(Set.copyOf(pixels(cone)));
    return new ConeReader(files, reached, cone, columns);
  }
}
