/** Adapters between Hadoop's two APIs, and rows as lines of text. */
@NullMarked
package dev.inlay.interop.internal;

import org.jspecify.annotations.NullMarked;
