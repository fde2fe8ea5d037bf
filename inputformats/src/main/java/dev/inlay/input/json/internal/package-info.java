/** Reads JSON Lines. */
@NullMarked
package dev.inlay.input.json.internal;

import org.jspecify.annotations.NullMarked;
