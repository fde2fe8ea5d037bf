/** Moves rows from mappers to reducers in blocks. Not API. */
@NullMarked
package dev.inlay.job.internal.shuffle;

import org.jspecify.annotations.NullMarked;
