/** Finds the records and fields in the bytes of a text file, or of a part of one. Not API. */
@NullMarked
package dev.inlay.input.internal.lines;

import org.jspecify.annotations.NullMarked;
