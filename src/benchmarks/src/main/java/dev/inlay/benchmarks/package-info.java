/** Measures Inlay beside its peers, on data that is made here. */
@NullMarked
package dev.inlay.benchmarks;

import org.jspecify.annotations.NullMarked;
