/** Reads Avro container files. */
@NullMarked
package dev.inlay.input.avro;

import org.jspecify.annotations.NullMarked;
