/** astropy's description of a table, which ECSV and FITS both carry. Not API. */
@NullMarked
package dev.inlay.input.internal.astropy;

import org.jspecify.annotations.NullMarked;
