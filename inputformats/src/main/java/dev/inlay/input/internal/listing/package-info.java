/** Finds the files that paths come to, and the format of each. */
@NullMarked
package dev.inlay.input.internal.listing;

import org.jspecify.annotations.NullMarked;
