/** Decodes the tables of FITS 4.0. Not API. */
@NullMarked
package dev.inlay.input.fits.internal;

import org.jspecify.annotations.NullMarked;
