/** Keeps a long job's finished stages, for a run that follows a killed one. Not API. */
@NullMarked
package dev.inlay.job.internal.resume;

import org.jspecify.annotations.NullMarked;
