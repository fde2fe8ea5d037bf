package dev.inlay.sky;

import dev.inlay.error.UsageException;
import dev.inlay.sky.internal.geometry.Healpix;

/** How a catalog divides the sky. Immutable: each {@code with} method returns a changed copy. */
public final class SkyOptions {
  private static final int DEFAULT_MAX_ORDER = 10;
  private static final double WIDEST_MARGIN_ARCSECONDS = 10 * 3600;

  private final String ra;
  private final String dec;
  private int minOrder;
  private int maxOrder = DEFAULT_MAX_ORDER;
  private boolean keepEmptySiblings;
  private CatalogType catalogType = CatalogType.OBJECT;
  private double marginArcseconds;

  private SkyOptions(String ra, String dec) {
    this.ra = ra;
    this.dec = dec;
  }

  /** Takes positions from these columns, in degrees. The other defaults are hats-import's. */
  public static SkyOptions of(String ra, String dec) {
    return new SkyOptions(ra, dec);
  }

  private SkyOptions copy() {
    SkyOptions copy = new SkyOptions(ra, dec);
    copy.minOrder = minOrder;
    copy.maxOrder = maxOrder;
    copy.keepEmptySiblings = keepEmptySiblings;
    copy.catalogType = catalogType;
    copy.marginArcseconds = marginArcseconds;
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

  /** {@link CatalogType#OBJECT} by default. */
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
    if (!(arcseconds > 0 && arcseconds <= WIDEST_MARGIN_ARCSECONDS)) {
      throw new UsageException(
          "SkyOptions.withMargin() has to be above 0 and at most 36000 arcseconds.");
    }
    SkyOptions copy = copy();
    copy.marginArcseconds = arcseconds;
    return copy;
  }

  /** The column of right ascension. */
  public String ra() {
    return ra;
  }

  /** The column of declination. */
  public String dec() {
    return dec;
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
    return catalogType;
  }

  /** See {@link #withMargin}; 0 if not set. */
  public double marginArcseconds() {
    return marginArcseconds;
  }

  private static int checkOrder(String option, int order) {
    if (order < 0 || order > Healpix.FINEST) {
      throw new UsageException(option + " has to be from 0 to 29, not " + order + ".");
    }
    return order;
  }
}
