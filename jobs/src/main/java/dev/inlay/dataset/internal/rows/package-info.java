/**
 * The trees that give a partition's rows. Each node is a record, so that it can be sent to a task.
 */
@NullMarked
package dev.inlay.dataset.internal.rows;

import org.jspecify.annotations.NullMarked;
