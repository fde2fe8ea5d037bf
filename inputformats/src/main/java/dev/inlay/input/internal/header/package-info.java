/** Matching the names that a file gives its columns to those that are wanted. */
@NullMarked
package dev.inlay.input.internal.header;

import org.jspecify.annotations.NullMarked;
