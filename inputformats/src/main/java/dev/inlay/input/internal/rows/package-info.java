/** Opens a part of a file as rows of the planned columns that meet the predicate. */
@NullMarked
package dev.inlay.input.internal.rows;

import org.jspecify.annotations.NullMarked;
