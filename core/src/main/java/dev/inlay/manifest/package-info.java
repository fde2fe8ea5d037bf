/** What a dataset's manifest says of its files. */
@NullMarked
package dev.inlay.manifest;

import org.jspecify.annotations.NullMarked;
