package dev.inlay.sky;

import dev.inlay.error.UsageException;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.sky.internal.layout.CatalogProperties;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a catalog is published with: margins, indexes and properties. With a margin or an index it
 * is a HATS collection. Immutable: each {@code with} method returns a changed copy.
 *
 * <pre>{@code
 * Extras extras = Extras.none().withMargin(5).withIdIndex("source_id").withProperty("obs_title", "Bright stars");
 * ExtendJob.of(new Path("stars"), extras).run(conf);
 * }</pre>
 */
public final class Extras {
  private static final double WIDEST_MARGIN_ARCSECONDS = 10 * 3600;

  private final List<Double> margins;
  private final List<String> idIndexes;
  private final Map<String, String> properties;

  private Extras(List<Double> margins, List<String> idIndexes, Map<String, String> properties) {
    this.margins = margins;
    this.idIndexes = idIndexes;
    this.properties = properties;
  }

  /** Nothing yet. */
  public static Extras none() {
    return new Extras(List.of(), List.of(), Map.of());
  }

  /**
   * One more margin: for each pixel, the rows that lie at most this far outside it. The first is
   * the default.
   */
  public Extras withMargin(double arcseconds) {
    if (!(arcseconds > 0 && arcseconds <= WIDEST_MARGIN_ARCSECONDS)) {
      throw new UsageException(
          "SkyOptions.withMargin() has to be above 0 and at most 36000 arcseconds.");
    }
    return new Extras(plus(margins, arcseconds), idIndexes, properties);
  }

  /** One more index, which tells the pixels that hold each value of a column. */
  public Extras withIdIndex(String column) {
    return new Extras(margins, plus(idIndexes, listable(column)), properties);
  }

  /** The columns that LSDB loads unless it is asked for others. */
  public Extras withDefaultColumns(List<String> columns) {
    return with(
        CatalogProperties.DEFAULT_COLUMNS,
        columns.stream().map(Extras::listable).collect(Collectors.joining(" ")));
  }

  /** A property such as {@code obs_title}. Those that describe the files are Inlay's to set. */
  public Extras withProperty(String key, String value) {
    if (key.isBlank() || CatalogProperties.describesFiles(key)) {
      throw new UsageException(
          "Extras.withProperty() cannot set \""
              + key
              + "\", which is empty or describes the catalog's files.");
    }
    return with(key, value);
  }

  /** The widths of the margins, in arcseconds. */
  public List<Double> margins() {
    return margins;
  }

  /** The columns that get an index. */
  public List<String> idIndexes() {
    return idIndexes;
  }

  /** The properties, with the default columns among them. */
  public Map<String, String> properties() {
    return properties;
  }

  Extras withoutMargins() {
    return new Extras(List.of(), idIndexes, properties);
  }

  boolean needsCollection() {
    return !margins.isEmpty() || !idIndexes.isEmpty();
  }

  private Extras with(String key, String value) {
    Map<String, String> more = new LinkedHashMap<>(properties);
    more.put(key, value);
    return new Extras(margins, idIndexes, Collections.unmodifiableMap(more));
  }

  private static <T> List<T> plus(List<T> items, T item) {
    return Stream.concat(items.stream(), Stream.of(item)).distinct().toList();
  }

  private static String listable(String column) {
    if (!CatalogFiles.words(column).equals(List.of(column))) {
      throw new UsageException(
          "HATS cannot list the column \""
              + column
              + "\", whose name has a blank, a comma or a semicolon.");
    }
    return column;
  }
}
