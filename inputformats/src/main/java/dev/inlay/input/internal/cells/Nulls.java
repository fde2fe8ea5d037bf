package dev.inlay.input.internal.cells;

import java.util.List;

/**
 * Which unquoted fields are null, beside the empty one.
 *
 * @param words the null strings
 * @param unlessQuoted whether every unquoted field is
 * @param emptyIsText whether the empty field is not null after all, as in a dump
 */
public record Nulls(List<String> words, boolean unlessQuoted, boolean emptyIsText) {
  public Nulls(List<String> words, boolean unlessQuoted) {
    this(words, unlessQuoted, false);
  }
}
