/** Runs Inlay's commands as Java actions of Oozie. */
@NullMarked
package dev.inlay.oozie;

import org.jspecify.annotations.NullMarked;
