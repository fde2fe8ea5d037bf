/** Avro container output. */
@NullMarked
package dev.inlay.output.avro;

import org.jspecify.annotations.NullMarked;
