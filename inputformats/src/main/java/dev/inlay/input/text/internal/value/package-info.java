/** Turns the bytes of a field into a typed value. Not API. */
@NullMarked
package dev.inlay.input.text.internal.value;

import org.jspecify.annotations.NullMarked;
