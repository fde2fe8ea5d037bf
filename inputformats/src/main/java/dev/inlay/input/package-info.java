/** Reads files of any format as tuples, in MapReduce or in a plain loop. */
@NullMarked
package dev.inlay.input;

import org.jspecify.annotations.NullMarked;
