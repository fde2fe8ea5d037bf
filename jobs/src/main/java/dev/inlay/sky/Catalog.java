package dev.inlay.sky;

import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.internal.text.PathText;
import dev.inlay.sky.internal.geometry.Disc;
import dev.inlay.sky.internal.layout.CatalogSchema;
import dev.inlay.tuple.Schema;
import java.io.FileNotFoundException;
import java.io.IOException;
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
