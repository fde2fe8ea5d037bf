/** Turns encoded rows into compressed Parquet pages, a column at a time. Not API. */
@NullMarked
package dev.inlay.output.parquet.internal.page;

import org.jspecify.annotations.NullMarked;
