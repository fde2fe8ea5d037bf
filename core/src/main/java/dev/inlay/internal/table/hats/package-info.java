/** The layout of a HATS catalog. */
@NullMarked
package dev.inlay.internal.table.hats;

import org.jspecify.annotations.NullMarked;
