/** Rows as bytes: Avro binary, and keys whose bytes sort as their values do. Not API. */
@NullMarked
package dev.inlay.internal.codec;

import org.jspecify.annotations.NullMarked;
