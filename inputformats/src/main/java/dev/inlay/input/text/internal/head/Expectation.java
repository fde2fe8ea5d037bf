package dev.inlay.input.text.internal.head;

import java.util.List;

/**
 * What a file is likely to start with, from the first file or from a declared schema.
 *
 * @param separator the first file's, or empty
 * @param names perhaps none
 */
public record Expectation(String separator, List<String> names) {}
