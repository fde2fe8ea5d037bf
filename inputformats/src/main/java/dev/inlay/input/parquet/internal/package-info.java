/** The Parquet reader. Not API. */
@NullMarked
package dev.inlay.input.parquet.internal;

import org.jspecify.annotations.NullMarked;
