/** Takes a planned scan to MapReduce tasks, and reads their splits. */
@NullMarked
package dev.inlay.input.internal.task;

import org.jspecify.annotations.NullMarked;
