/** Iceberg's side of a table write. */
@NullMarked
package dev.inlay.iceberg.internal;

import org.jspecify.annotations.NullMarked;
