package dev.inlay.input.text.internal;

import java.util.List;

/** Delimited text whose separator is a tab, unless another is given. */
public final class TsvFormat extends TextFormat {
  public TsvFormat() {
    super(List.of("\t"));
  }

  @Override
  public String name() {
    return "tsv";
  }

  @Override
  public List<String> extensions() {
    return List.of("tsv", "tab");
  }
}
