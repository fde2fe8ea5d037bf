/** What a file format implements to be read by every Inlay job and command. */
@NullMarked
package dev.inlay.input.spi;

import org.jspecify.annotations.NullMarked;
