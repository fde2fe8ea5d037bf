/** Makes and checks a catalog's indexes. */
@NullMarked
package dev.inlay.sky.internal.index;

import org.jspecify.annotations.NullMarked;
