/** An OutputFormat for Iceberg tables. */
@NullMarked
package dev.inlay.iceberg;

import org.jspecify.annotations.NullMarked;
