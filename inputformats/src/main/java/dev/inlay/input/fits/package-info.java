/** Reads the tables of FITS files. */
@NullMarked
package dev.inlay.input.fits;

import org.jspecify.annotations.NullMarked;
