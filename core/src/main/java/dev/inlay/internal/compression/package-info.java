/** Whole-file compression, with no native Hadoop library. */
@NullMarked
package dev.inlay.internal.compression;

import org.jspecify.annotations.NullMarked;
