/** Delimited text output. */
@NullMarked
package dev.inlay.output.text;

import org.jspecify.annotations.NullMarked;
