/** Writes tuples as a dataset of Parquet files. */
@NullMarked
package dev.inlay.output.parquet;

import org.jspecify.annotations.NullMarked;
