package dev.inlay.input.internal.cells;

import java.util.List;

/**
 * Which unquoted fields are null, beside the empty one.
 *
 * @param words the null strings
 * @param unlessQuoted whether every unquoted field is
 */
public record Nulls(List<String> words, boolean unlessQuoted) {}
