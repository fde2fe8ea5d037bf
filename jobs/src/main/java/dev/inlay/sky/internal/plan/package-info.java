/** Counts rows by position, and chooses a catalog's pixels. */
@NullMarked
package dev.inlay.sky.internal.plan;

import org.jspecify.annotations.NullMarked;
