/** The MapReduce jobs that read partitions. */
@NullMarked
package dev.inlay.dataset.internal.run;

import org.jspecify.annotations.NullMarked;
