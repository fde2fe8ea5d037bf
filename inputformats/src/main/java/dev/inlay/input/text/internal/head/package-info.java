/** Finds a file's separator, title and header. Not API. */
@NullMarked
package dev.inlay.input.text.internal.head;

import org.jspecify.annotations.NullMarked;
