package dev.inlay.sky;

import dev.inlay.error.UsageException;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.layout.CatalogWriter;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a catalog divides the sky. Immutable: each {@code with} method returns a changed copy. */
public final class SkyOptions {
  private static final int DEFAULT_MAX_ORDER = 10;

  private @Nullable String ra;
  private @Nullable String dec;
  private int minOrder;
  private int maxOrder = DEFAULT_MAX_ORDER;
  private boolean keepEmptySiblings;
  private @Nullable CatalogType catalogType;
  private Extras extras = Extras.none();
  private int rowGroupRows;

  private SkyOptions(@Nullable String ra, @Nullable String dec) {
    this.ra = ra;
    this.dec = dec;
  }

  /**
   * Takes positions from these columns, in degrees unless their unit says otherwise. The other
   * defaults are hats-import's.
   */
  public static SkyOptions of(String ra, String dec) {
    return new SkyOptions(ra, dec);
  }

  /**
   * Takes positions from the columns that an input catalog names, or else from {@code ra} and
   * {@code dec}.
   */
  public static SkyOptions defaults() {
    return new SkyOptions(null, null);
  }

  /** The column of right ascension. */
  public SkyOptions withRa(String column) {
    SkyOptions copy = copy();
    copy.ra = column;
    return copy;
  }

  /** The column of declination. */
  public SkyOptions withDec(String column) {
    SkyOptions copy = copy();
    copy.dec = column;
    return copy;
  }

  /** Margins, indexes and properties, in place of any that were given before. */
  public SkyOptions withExtras(Extras extras) {
    SkyOptions copy = copy();
    copy.extras = extras;
    return copy;
  }

  /**
   * The most rows in a row group of a pixel. By default about a million, or as many as memory
   * allows.
   */
  public SkyOptions withRowGroupRows(int rows) {
    if (rows < 1) {
      throw new UsageException("SkyOptions.withRowGroupRows() has to be at least 1.");
    }
    SkyOptions copy = copy();
    copy.rowGroupRows = rows;
    return copy;
  }

  /** With what a catalog's properties say, where the user said nothing. */
  SkyOptions completedFrom(Map<String, String> properties) {
    SkyOptions copy = copy();
    copy.ra = ra != null ? ra : properties.get(CatalogFiles.RA_PROPERTY);
    copy.dec = dec != null ? dec : properties.get(CatalogFiles.DEC_PROPERTY);
    for (CatalogType type : CatalogType.values()) {
      if (catalogType == null && type.name().equalsIgnoreCase(properties.get(CatalogWriter.TYPE))) {
        copy.catalogType = type;
      }
    }
    return copy;
  }

  private SkyOptions copy() {
    SkyOptions copy = new SkyOptions(ra, dec);
    copy.minOrder = minOrder;
    copy.maxOrder = maxOrder;
    copy.keepEmptySiblings = keepEmptySiblings;
    copy.catalogType = catalogType;
    copy.extras = extras;
    copy.rowGroupRows = rowGroupRows;
    return copy;
  }

  /** The coarsest order that a partition may have; 0 by default. */
  public SkyOptions withMinOrder(int minOrder) {
    SkyOptions copy = copy();
    copy.minOrder = checkOrder("SkyOptions.withMinOrder()", minOrder);
    return copy;
  }

  /** The finest order that a partition may have; 10 by default, and at most 29. */
  public SkyOptions withMaxOrder(int maxOrder) {
    SkyOptions copy = copy();
    copy.maxOrder = checkOrder("SkyOptions.withMaxOrder()", maxOrder);
    return copy;
  }

  /** By default a partition shrinks to the smallest pixel that holds its rows. True keeps it. */
  public SkyOptions withKeepEmptySiblings(boolean keepEmptySiblings) {
    SkyOptions copy = copy();
    copy.keepEmptySiblings = keepEmptySiblings;
    return copy;
  }

  /** By default that of an input catalog, or else {@link CatalogType#OBJECT}. */
  public SkyOptions withCatalogType(CatalogType catalogType) {
    SkyOptions copy = copy();
    copy.catalogType = catalogType;
    return copy;
  }

  /**
   * Also writes, for each pixel, the rows that lie at most this far outside it. The output is then
   * a HATS collection of the catalog and its margin.
   */
  public SkyOptions withMargin(double arcseconds) {
    return withExtras(extras.withoutMargins().withMargin(arcseconds));
  }

  /** The column of right ascension. */
  public String ra() {
    return Objects.requireNonNullElse(ra, "ra");
  }

  /** The column of declination. */
  public String dec() {
    return Objects.requireNonNullElse(dec, "dec");
  }

  /** See {@link #withMinOrder}. */
  public int minOrder() {
    return minOrder;
  }

  /** See {@link #withMaxOrder}. */
  public int maxOrder() {
    return maxOrder;
  }

  /** See {@link #withKeepEmptySiblings}. */
  public boolean keepEmptySiblings() {
    return keepEmptySiblings;
  }

  /** See {@link #withCatalogType}. */
  public CatalogType catalogType() {
    return Objects.requireNonNullElse(catalogType, CatalogType.OBJECT);
  }

  /** See {@link #withMargin}; 0 if not set. */
  public double marginArcseconds() {
    return extras.margins().isEmpty() ? 0 : extras.margins().get(0);
  }

  /** See {@link #withExtras}. */
  public Extras extras() {
    return extras;
  }

  /** See {@link #withRowGroupRows}; 0 if not set. */
  public int rowGroupRows() {
    return rowGroupRows;
  }

  private static int checkOrder(String option, int order) {
    if (order < 0 || order > Healpix.FINEST) {
      throw new UsageException(option + " has to be from 0 to 29, not " + order + ".");
    }
    return order;
  }
}
