package dev.inlay.internal.table;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a write read of its own output.
 *
 * @param versions each version that it read. The commit needs them all to be the current one.
 * @param rewritten the table, if the write holds exactly its rows. Files that were added to it
 *     since may then stay.
 */
public record Base(Set<String> versions, @Nullable TableSnapshot rewritten) {}
