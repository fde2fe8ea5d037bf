/** Rows held column by column, as they pass from readers through the sort to writers. Not API. */
@NullMarked
package dev.inlay.internal.batch;

import org.jspecify.annotations.NullMarked;
