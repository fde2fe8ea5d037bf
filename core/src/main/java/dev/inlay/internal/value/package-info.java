/** Parses, converts, compares and prints the values of each type. Not API. */
@NullMarked
package dev.inlay.internal.value;

import org.jspecify.annotations.NullMarked;
