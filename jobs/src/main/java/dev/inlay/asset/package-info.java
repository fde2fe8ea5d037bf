/** Pipelines: tables that are declared with what they derive from, and built in order. */
@NullMarked
package dev.inlay.asset;

import org.jspecify.annotations.NullMarked;
