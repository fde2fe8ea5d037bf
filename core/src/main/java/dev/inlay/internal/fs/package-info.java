/** What reading and writing share about file systems. */
@NullMarked
package dev.inlay.internal.fs;

import org.jspecify.annotations.NullMarked;
