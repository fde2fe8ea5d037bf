/** What all output formats share. */
@NullMarked
package dev.inlay.output;

import org.jspecify.annotations.NullMarked;
