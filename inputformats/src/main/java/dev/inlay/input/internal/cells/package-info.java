/** Reads records as tuples. Not API. */
@NullMarked
package dev.inlay.input.internal.cells;

import org.jspecify.annotations.NullMarked;
