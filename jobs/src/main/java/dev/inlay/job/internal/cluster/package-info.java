/** Fits jobs to a YARN cluster: whether to use it, how many tasks, and their JVMs. */
@NullMarked
package dev.inlay.job.internal.cluster;

import org.jspecify.annotations.NullMarked;
