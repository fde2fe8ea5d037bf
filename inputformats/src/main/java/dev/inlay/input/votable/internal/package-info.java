/** Reads VOTables. */
@NullMarked
package dev.inlay.input.votable.internal;

import org.jspecify.annotations.NullMarked;
