/** Values in Hadoop configurations. Not API. */
@NullMarked
package dev.inlay.internal.conf;

import org.jspecify.annotations.NullMarked;
