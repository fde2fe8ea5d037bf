/** Reads ECSV 1.0. Not API. */
@NullMarked
package dev.inlay.input.ecsv.internal;

import org.jspecify.annotations.NullMarked;
