/** Plans a scan, cuts it into splits, and reads it in this process. */
@NullMarked
package dev.inlay.input.internal.scan;

import org.jspecify.annotations.NullMarked;
