/** The task of an export. */
@NullMarked
package dev.inlay.job.internal.export;

import org.jspecify.annotations.NullMarked;
