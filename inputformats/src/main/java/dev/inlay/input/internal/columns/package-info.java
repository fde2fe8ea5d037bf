/** Chooses, converts and unites the columns of an input's files. */
@NullMarked
package dev.inlay.input.internal.columns;

import org.jspecify.annotations.NullMarked;
