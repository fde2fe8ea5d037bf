/** Settles the types of columns from their values. Not API. */
@NullMarked
package dev.inlay.input.internal.infer;

import org.jspecify.annotations.NullMarked;
