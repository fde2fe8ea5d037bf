/** Planning and reading that all formats share. Not API. */
@NullMarked
package dev.inlay.input.internal;

import org.jspecify.annotations.NullMarked;
