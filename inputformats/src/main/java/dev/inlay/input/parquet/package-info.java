/** Parquet files and datasets as input. */
@NullMarked
package dev.inlay.input.parquet;

import org.jspecify.annotations.NullMarked;
