/** Gathers and checks the options of an input, and keeps a key range among them. */
@NullMarked
package dev.inlay.input.internal.options;

import org.jspecify.annotations.NullMarked;
