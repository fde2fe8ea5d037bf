/** Reads ORC. */
@NullMarked
package dev.inlay.input.orc.internal;

import org.jspecify.annotations.NullMarked;
