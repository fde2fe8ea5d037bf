/** Schemas, and the reusable rows that every format reads and writes. */
@NullMarked
package dev.inlay.tuple;

import org.jspecify.annotations.NullMarked;
