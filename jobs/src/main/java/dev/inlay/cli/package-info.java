/** The command line. */
@NullMarked
package dev.inlay.cli;

import org.jspecify.annotations.NullMarked;
