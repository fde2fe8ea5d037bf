/** Tuples as the keys and values of any MapReduce job. */
@NullMarked
package dev.inlay.shuffle;

import org.jspecify.annotations.NullMarked;
