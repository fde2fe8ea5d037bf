/** HEALPix pixels and circles on the sphere. */
@NullMarked
package dev.inlay.sky.internal.geometry;

import org.jspecify.annotations.NullMarked;
