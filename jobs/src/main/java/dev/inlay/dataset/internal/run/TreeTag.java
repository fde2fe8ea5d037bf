package dev.inlay.dataset.internal.run;

import java.util.List;

/** What comes next in an encoded tree. */
enum TreeTag {
  NULL,
  /** Something that came before, by its number. */
  REPEAT,
  INT,
  LONG,
  BOOLEAN,
  STRING,
  BYTES,
  /** A key's value that its {@code toString} gives exactly, with its class's simple name. */
  SCALAR,
  LIST,
  KEY,
  SCHEMA,
  SPLIT,
  SMALL_BLOB,
  LARGE_BLOB,
  ENUM,
  RECORD;

  static final List<TreeTag> BY_CODE = List.of(values());
}
