/** What makes Hadoop's local runner quick and tidy. */
@NullMarked
package dev.inlay.job.internal.local;

import org.jspecify.annotations.NullMarked;
