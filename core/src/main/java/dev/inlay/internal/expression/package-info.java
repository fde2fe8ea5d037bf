/** Typed expressions over a row, in JEXL's syntax. Not API. */
@NullMarked
package dev.inlay.internal.expression;

import org.jspecify.annotations.NullMarked;
