/** Inlay's MapReduce jobs, for calling from Java. */
@NullMarked
package dev.inlay.job;

import org.jspecify.annotations.NullMarked;
