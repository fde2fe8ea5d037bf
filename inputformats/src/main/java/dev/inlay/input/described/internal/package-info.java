/** Reads the fixed-width tables of IPAC and CDS. */
@NullMarked
package dev.inlay.input.described.internal;

import org.jspecify.annotations.NullMarked;
