/** Decodes Avro container files and schemas. Not API. */
@NullMarked
package dev.inlay.input.avro.internal;

import org.jspecify.annotations.NullMarked;
