/** Reads datasets by their manifests. */
@NullMarked
package dev.inlay.input.dataset;

import org.jspecify.annotations.NullMarked;
