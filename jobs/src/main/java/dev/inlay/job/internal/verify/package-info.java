/** Checks a dataset's files against its manifest. */
@NullMarked
package dev.inlay.job.internal.verify;

import org.jspecify.annotations.NullMarked;
