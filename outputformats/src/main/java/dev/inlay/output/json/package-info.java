/** Writes JSON Lines. */
@NullMarked
package dev.inlay.output.json;

import org.jspecify.annotations.NullMarked;
