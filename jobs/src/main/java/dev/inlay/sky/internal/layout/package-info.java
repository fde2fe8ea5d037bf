/** The files of a HATS catalog. */
@NullMarked
package dev.inlay.sky.internal.layout;

import org.jspecify.annotations.NullMarked;
