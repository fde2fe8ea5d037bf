package dev.inlay.input.internal.listing;

import dev.inlay.tuple.Schema;
import java.util.List;

/**
 * The columns of a table whose files may lack some, or have narrower types.
 *
 * @param inFolders those that are in the names of the files' folders
 */
public record TableColumns(Schema schema, List<String> inFolders) {}
