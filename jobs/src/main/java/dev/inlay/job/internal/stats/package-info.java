/** The job that sums up the columns of an input. */
@NullMarked
package dev.inlay.job.internal.stats;

import org.jspecify.annotations.NullMarked;
