/** An input's rows with their positions, as the partition job takes them. */
@NullMarked
package dev.inlay.sky.internal.rows;

import org.jspecify.annotations.NullMarked;
