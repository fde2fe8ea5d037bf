package dev.inlay.sky;

/** What a catalog's rows are. */
public enum CatalogType {
  /** Things in the sky. */
  OBJECT,
  /** Detections, of which one object may have many. */
  SOURCE,
  /** Values of a quantity across the sky, such as extinction. */
  MAP
}
