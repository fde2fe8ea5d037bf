/** The one budget for the heap. Not API. */
@NullMarked
package dev.inlay.internal.memory;

import org.jspecify.annotations.NullMarked;
