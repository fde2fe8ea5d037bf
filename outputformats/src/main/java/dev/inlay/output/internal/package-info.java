/** Staging output and publishing it safely. */
@NullMarked
package dev.inlay.output.internal;

import org.jspecify.annotations.NullMarked;
