/** Submits jobs, follows them, and brings their failures back to the client. Not API. */
@NullMarked
package dev.inlay.job.internal.run;

import org.jspecify.annotations.NullMarked;
