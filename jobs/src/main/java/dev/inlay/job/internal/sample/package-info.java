/** Samples keys and cuts them into ranges. Not API. */
@NullMarked
package dev.inlay.job.internal.sample;

import org.jspecify.annotations.NullMarked;
