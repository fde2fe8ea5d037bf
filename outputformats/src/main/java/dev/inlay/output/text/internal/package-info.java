/** Writing rows as delimited text. */
@NullMarked
package dev.inlay.output.text.internal;

import org.jspecify.annotations.NullMarked;
