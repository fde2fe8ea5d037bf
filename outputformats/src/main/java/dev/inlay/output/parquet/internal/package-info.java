/** Cuts rows into bounded Parquet files. Not API. */
@NullMarked
package dev.inlay.output.parquet.internal;

import org.jspecify.annotations.NullMarked;
