/** Reads delimited and fixed-width text as tuples. */
@NullMarked
package dev.inlay.input.text;

import org.jspecify.annotations.NullMarked;
