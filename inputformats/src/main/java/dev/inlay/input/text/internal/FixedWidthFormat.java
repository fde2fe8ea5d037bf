package dev.inlay.input.text.internal;

import java.util.List;

/** Text whose fields are found by their positions, or by a mix of widths and delimiters. */
public final class FixedWidthFormat extends TextFormat {
  public FixedWidthFormat() {
    super(List.of());
  }

  @Override
  public String name() {
    return "fixed";
  }

  @Override
  public List<String> extensions() {
    return List.of("fixed", "fwf");
  }
}
