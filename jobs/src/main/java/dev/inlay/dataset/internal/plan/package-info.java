/** Turns a chain of steps into partitions, and decides which jobs that takes. */
@NullMarked
package dev.inlay.dataset.internal.plan;

import org.jspecify.annotations.NullMarked;
