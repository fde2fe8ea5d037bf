package dev.inlay.input.text.internal;

import java.util.List;

/** Delimited text, whose separator is detected in each file unless it is given. */
public final class CsvFormat extends TextFormat {
  public CsvFormat() {
    super(List.of(",", ";", "\t", "|"));
  }

  @Override
  public String name() {
    return "csv";
  }

  @Override
  public List<String> extensions() {
    return List.of("csv", "txt", "psv");
  }
}
