/** What formats and planning both put around a reader. Not API. */
@NullMarked
package dev.inlay.input.internal.reader;

import org.jspecify.annotations.NullMarked;
