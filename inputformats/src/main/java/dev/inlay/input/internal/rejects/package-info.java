/** The data policies, and the files that bad records are set aside in. */
@NullMarked
package dev.inlay.input.internal.rejects;

import org.jspecify.annotations.NullMarked;
