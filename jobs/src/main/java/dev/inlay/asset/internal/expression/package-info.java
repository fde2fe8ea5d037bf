/** Typed expressions over a row, in JEXL's syntax. */
@NullMarked
package dev.inlay.asset.internal.expression;

import org.jspecify.annotations.NullMarked;
