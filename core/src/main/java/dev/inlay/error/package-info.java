/** The failures that Inlay expects. Each message is written for the person who ran the job. */
@NullMarked
package dev.inlay.error;

import org.jspecify.annotations.NullMarked;
