package dev.inlay.input.text.internal.head;

import dev.inlay.input.internal.lines.FieldText;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.RecordScanner;
import java.util.ArrayList;
import java.util.List;

/**
 * One record near the start of a file, as strings.
 *
 * @param end the position after it
 * @param followsGap whether a blank line comes before it
 * @param faulty whether its quotes are wrong
 * @param isText whether its bytes are text in the file's charset
 * @param spacedCells how many cells that are not empty have a blank after their separator
 */
record Line(
    List<String> cells,
    long start,
    long end,
    boolean followsGap,
    boolean faulty,
    boolean isText,
    int spacedCells) {
  /** The scanner's latest record. Blanks around an unquoted cell are dropped. */
  static Line of(RecordScanner scanner, FieldText text, boolean followsGap) {
    Fields fields = scanner.fields();
    List<String> cells = new ArrayList<>();
    boolean isText = true;
    int spacedCells = 0;
    text.startRecord();
    for (int field = 0; field < Math.min(fields.count(), Fields.MOST + 1); field++) {
      isText &= text.load(fields, field);
      String cell = text.toString();
      isText &= cell.indexOf('\0') < 0;
      cells.add(fields.isQuoted(field) ? cell : cell.strip());
      spacedCells += field > 0 && !cells.get(field).isEmpty() && fields.followsBlank(field) ? 1 : 0;
    }
    return new Line(
        cells,
        scanner.recordPosition(),
        scanner.position(),
        followsGap,
        fields.fault() != Fields.Fault.NONE,
        isText,
        spacedCells);
  }

  /** Whether it is written as in {@code id, name, score}. */
  boolean isSpaced() {
    return spacedCells > 0
        && spacedCells == cells.stream().skip(1).filter(cell -> !cell.isEmpty()).count();
  }

  int width() {
    return cells.size();
  }

  /** The number of cells up to the last that is not empty. */
  int usedWidth() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }
}
