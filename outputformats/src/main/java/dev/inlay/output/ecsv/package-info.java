/** Writes ECSV. */
@NullMarked
package dev.inlay.output.ecsv;

import org.jspecify.annotations.NullMarked;
