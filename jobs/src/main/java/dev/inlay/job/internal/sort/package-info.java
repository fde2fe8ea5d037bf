/** Sorts a range of rows in bounded memory. Not API. */
@NullMarked
package dev.inlay.job.internal.sort;

import org.jspecify.annotations.NullMarked;
