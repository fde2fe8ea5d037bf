/** Lazy datasets that slice, join, group and map by their bounds. */
@NullMarked
package dev.inlay.dataset;

import org.jspecify.annotations.NullMarked;
