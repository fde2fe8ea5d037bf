/** The job that turns rows into a dataset's files. Not API. */
@NullMarked
package dev.inlay.job.internal.partition;

import org.jspecify.annotations.NullMarked;
