/** The delimited and fixed-width formats. Not API. */
@NullMarked
package dev.inlay.input.text.internal;

import org.jspecify.annotations.NullMarked;
