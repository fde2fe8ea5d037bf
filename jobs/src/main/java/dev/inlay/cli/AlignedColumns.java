package dev.inlay.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Aligned columns under a header. The first rows settle the widths and the rest stream through, so
 * memory is bounded. No cell is ever cut: a longer one pushes its line out.
 */
final class AlignedColumns {
  /** A column's title, and whether its cells are aligned right, as numbers are. */
  record Heading(String title, boolean right) {}

  private static final int MEASURED_ROWS = 1000;
  private static final int MEASURED_CHARACTERS = 1 << 20;
  private static final int WIDEST_PADDING = 60;
  private static final String GAP = "  ";

  private final Console console;
  private final List<Heading> headings;
  private final int[] widths;
  private final List<List<String>> measured = new ArrayList<>();
  private long characters;
  private boolean streaming;

  AlignedColumns(Console console, List<Heading> headings) {
    this.console = console;
    this.headings = headings;
    widths = new int[headings.size()];
    measure(headings.stream().map(heading -> Display.harmless(heading.title())).toList());
  }

  void add(List<String> row) throws IOException {
    List<String> cells = row.stream().map(Display::harmless).toList();
    if (streaming) {
      print(cells);
      return;
    }
    measure(cells);
    if (measured.size() > MEASURED_ROWS || characters > MEASURED_CHARACTERS) {
      flush();
    }
  }

  /** Prints the rows that were held back. */
  void flush() throws IOException {
    if (!streaming) {
      streaming = true;
      measured.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
      for (List<String> cells : measured) {
        print(cells);
      }
      measured.clear();
    }
  }

  private void measure(List<String> cells) {
    measured.add(cells);
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(WIDEST_PADDING, Display.width(cells.get(i))));
      characters += cells.get(i).length() + GAP.length();
    }
  }

  private void print(List<String> cells) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String cell = cells.get(i);
      String padding = " ".repeat(Math.max(0, widths[i] - Display.width(cell)));
      boolean right = headings.get(i).right();
      line.append(right ? padding : cell).append(right ? cell : padding).append(GAP);
    }
    console.print(line.toString().stripTrailing() + "\n");
  }
}
