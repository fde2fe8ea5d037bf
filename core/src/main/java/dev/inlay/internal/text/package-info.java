/** Values and paths as text. Not API. */
@NullMarked
package dev.inlay.internal.text;

import org.jspecify.annotations.NullMarked;
