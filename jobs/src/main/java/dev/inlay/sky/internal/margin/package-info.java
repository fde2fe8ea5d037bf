/** The rows that lie just outside each pixel. */
@NullMarked
package dev.inlay.sky.internal.margin;

import org.jspecify.annotations.NullMarked;
