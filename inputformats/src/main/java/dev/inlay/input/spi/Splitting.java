package dev.inlay.input.spi;

/**
 * How finely a file can be read in parts. Parts are byte ranges cut at any offset, and however the
 * file is cut, each row has to belong to exactly one of them, with the order kept.
 */
public enum Splitting {
  /** Only whole. */
  NONE,
  /** In large blocks, such as row groups: a part reads the blocks that it owns, often none. */
  BLOCKS,
  /** Anywhere: a part of a few kilobytes is cheap to read, and holds its share of the rows. */
  ROWS
}
