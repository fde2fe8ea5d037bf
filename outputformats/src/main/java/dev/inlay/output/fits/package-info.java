/** Writes FITS. */
@NullMarked
package dev.inlay.output.fits;

import org.jspecify.annotations.NullMarked;
