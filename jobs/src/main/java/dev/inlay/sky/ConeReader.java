package dev.inlay.sky;

import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.Input;
import dev.inlay.input.Scan;
import dev.inlay.input.TupleReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.internal.text.PathText;
import dev.inlay.sky.internal.geometry.Disc;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.layout.CatalogSchema;
import dev.inlay.sky.internal.layout.CatalogWriter;
import dev.inlay.sky.internal.rows.Positions;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link Catalog} that lie within a {@link Cone}, in order. Not thread-safe. */
public final class ConeReader implements Closeable {
  private final Configuration conf;
  private final Iterator<Map.Entry<Pixel, Path>> pixels;
  private final Disc disc;
  private final Tuple row;

  /** The wanted columns, followed by any that only the search needs. */
  private final Schema read;

  private final Positions positions;
  private final boolean indexed;
  private @Nullable TupleReader reader;

  ConeReader(CatalogFiles catalog, SortedMap<Pixel, Path> reached, Cone cone, List<String> columns)
      throws IOException {
    conf = SharedOptions.withoutInputOptions(catalog.conf());
    pixels = reached.entrySet().iterator();
    disc = new Disc(cone.radiusArcseconds()).moveTo(cone.ra(), cone.dec());
    Schema all = CatalogSchema.of(catalog);
    row = new Tuple(columns.isEmpty() ? all : all.select(columns));
    List<String> position = Positions.columnsOf(catalog, all);
    indexed = all.names().contains(Healpix.INDEX_COLUMN);
    Set<String> names = new LinkedHashSet<>(row.schema().names());
    names.addAll(position);
    if (indexed) {
      names.add(Healpix.INDEX_COLUMN);
    }
    read = all.select(List.copyOf(names));
    positions = new Positions(read, position);
    requireNoMargin(catalog);
  }

  /** A margin's rows lie outside their pixel, so the pixel says nothing of where they are. */
  static void requireNoMargin(CatalogFiles catalog) {
    if ("margin".equals(catalog.properties().get(CatalogWriter.TYPE))) {
      throw new UsageException(
          PathText.of(catalog.folder()) + " is a margin. Search the catalog that it belongs to.");
    }
  }

  /** The rows' columns. */
  public Schema schema() {
    return row.schema();
  }

  /** The next row, which is good until the next call; or null after the last. */
  public @Nullable Tuple next() throws IOException {
    while (reader != null || pixels.hasNext()) {
      if (reader == null) {
        reader = open(pixels.next());
      }
      for (Tuple candidate; (candidate = reader.next()) != null; ) {
        if (disc.contains(positions.ra(candidate), positions.dec(candidate))) {
          row.copyFrom(candidate);
          return row;
        }
      }
      close();
    }
    return null;
  }

  /** Files are sorted by the index, so a range of it spares most of their pages. */
  private TupleReader open(Map.Entry<Pixel, Path> leaf) throws IOException {
    Scan scan =
        Input.builder(leaf.getValue()).format("parquet").columns(read.names()).build().scan(conf);
    if (indexed) {
      Pixel pixel = leaf.getKey();
      KeyRange range = KeyRange.of(Key.of(disc.startIn(pixel)), Key.of(disc.endIn(pixel)));
      scan = scan.within(List.of(Healpix.INDEX_COLUMN), range);
    }
    return scan.open();
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }
}
