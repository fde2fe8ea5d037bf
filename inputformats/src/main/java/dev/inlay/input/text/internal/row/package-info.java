/** Reads records as tuples. Not API. */
@NullMarked
package dev.inlay.input.text.internal.row;

import org.jspecify.annotations.NullMarked;
