/** Reads astropy's Enhanced CSV. */
@NullMarked
package dev.inlay.input.ecsv;

import org.jspecify.annotations.NullMarked;
