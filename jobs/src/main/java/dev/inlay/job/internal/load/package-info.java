/**
 * Imports into a dataset that lives on: incremental loads, evolving columns, upserts and
 * compaction.
 */
@NullMarked
package dev.inlay.job.internal.load;

import org.jspecify.annotations.NullMarked;
