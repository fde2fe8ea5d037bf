/** The layout of a dataset: Parquet files and padawan's manifest. */
@NullMarked
package dev.inlay.internal.table.dataset;

import org.jspecify.annotations.NullMarked;
