/** Index keys and ranges of them. */
@NullMarked
package dev.inlay.index;

import org.jspecify.annotations.NullMarked;
