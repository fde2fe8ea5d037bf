package dev.inlay.input.text.internal.head;

import dev.inlay.input.internal.header.UniqueNames;
import dev.inlay.input.internal.infer.Classifier;
import dev.inlay.input.internal.lines.FieldText;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.RecordScanner;
import dev.inlay.input.internal.lines.RecordTooLongException;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.memory.Claims;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first records of a file as one separator cuts them, and how much sense they make. */
final class Candidate {
  private static final int MOST_LINES = 64;
  private static final int MOST_BYTES = 32 << 10;
  private static final int FEWEST_LINES = 3;

  /** What a string takes beside its text. */
  private static final int CELL_BYTES = 56;

  /** Of two separators that fit the rows alike, the one that needs no title is right. */
  private static final double TITLE_PENALTY = 0.15;

  final String separator;
  final boolean spaced;
  final long start;
  final List<Line> lines = new ArrayList<>();

  /** What ended the reading before any line, if anything did. */
  @Nullable RecordTooLongException tooLong;

  private final Classifier classifier = Classifier.ofUnknownSpelling();
  private int header;
  private boolean hasExpectedNames;

  /** Reads on from where the scanner stands. */
  Candidate(String separator, boolean spaced, RecordScanner scanner, boolean hasHeader)
      throws IOException {
    this.separator = separator;
    this.spaced = spaced;
    FieldText text = new FieldText(scanner.tokenizer());
    start = scanner.position();
    long lineStart = start;
    boolean gap = false;
    Line unnamed = null;
    long cells = 0;
    try {
      while (lines.size() < MOST_LINES
          && (lines.size() < FEWEST_LINES || lineStart - start < MOST_BYTES)
          && scanner.next()) {
        gap |= scanner.recordPosition() > lineStart;
        cells += Math.min(scanner.fields().count(), Fields.MOST);
        claim(scanner, scanner.position() - start, cells);
        Line line = Line.of(scanner, text, gap);
        boolean empty = scanner.fields().isBlankLine() || (hasHeader && line.usedWidth() == 0);
        gap = empty && (gap || line.width() > 0);
        if (!empty) {
          lines.add(line);
        } else if (lines.isEmpty() && line.width() == 1 && !scanner.fields().isBlankLine()) {
          unnamed = line;
        }
        scanner.skipLineEnd();
        lineStart = scanner.position();
      }
    } catch (RecordTooLongException e) {
      tooLong = lines.isEmpty() ? e : null;
    }
    // Above a single column, "" is not an empty row but a header with no name.
    if (unnamed != null && !lines.isEmpty() && lines.stream().allMatch(line -> line.width() == 1)) {
      lines.add(0, unnamed);
    }
  }

  /** The best candidate so far is held beside this one, and so is the scanner's buffer. */
  private static void claim(RecordScanner scanner, long bytes, long cells) {
    long record = scanner.position() - scanner.recordPosition();
    Claims.claim(
        Claims.Use.READING,
        2 * (bytes + cells * CELL_BYTES) + 3 * record,
        () ->
            "A record of %s in %d columns"
                .formatted(ByteSizes.format(record), scanner.fields().count()));
  }

  /** Looks for the header below a title. */
  void findHeader(List<String> expected) {
    for (int i = 0; i < lines.size() && !expected.isEmpty(); i++) {
      Line line = lines.get(i);
      if (line.width() >= expected.size()
          && Arrays.stream(ColumnNames.positions(expected, UniqueNames.of(line.cells())))
              .allMatch(position -> position >= 0)
          && (i == 0
              || lines.get(i - 1).width() != line.width()
              || lines.get(i - 1).usedWidth() <= 1
              || line.followsGap())) {
        header = i;
        hasExpectedNames = true;
        return;
      }
    }
    if (hasSomeOf(expected) && !(lines.size() > 2 && isHeaderAboveData(1, expected.size()))) {
      return;
    }
    int width = usualWidth();
    int first = 0;
    while (first < lines.size() && !spans(lines.get(first), width)) {
      first++;
    }
    header =
        first > 0 && first < lines.size() && width > 1 && isHeaderBelowTitle(first) ? first : 0;
    for (int next = header + 1;
        next + 1 < lines.size() && isPadded(lines.get(next - 1), width);
        next++) {
      if (isHeaderAboveData(next, width)) {
        header = next;
        return;
      }
    }
  }

  /** Whether the first line has these names in their places, but leaves some out. */
  private boolean hasSomeOf(List<String> expected) {
    List<String> cells = lines.get(0).cells();
    return cells.size() == expected.size()
        && IntStream.range(0, cells.size())
            .allMatch(
                at -> cells.get(at).isEmpty() || cells.get(at).equalsIgnoreCase(expected.get(at)));
  }

  /** A spreadsheet fills a title's line up with separators. */
  private static boolean isPadded(Line line, int width) {
    return line.width() >= width && line.usedWidth() < width;
  }

  private boolean isHeaderAboveData(int index, int width) {
    List<String> cells = lines.get(index).cells();
    return lines.get(index).usedWidth() == width
        && cells.stream().limit(width).noneMatch(cell -> cell.isEmpty() || classifier.isData(cell))
        && lines.get(index + 1).cells().stream().anyMatch(classifier::isData);
  }

  /** Whether a line is as wide as the table, and is more than a title with padding. */
  private boolean spans(Line line, int width) {
    boolean padded = line.width() + 1 == width && lines.get(lines.size() - 1).usedWidth() < width;
    return (line.width() == width || padded || line.usedWidth() == width) && line.usedWidth() > 1;
  }

  /** A short header above longer rows is an error, so a title needs more than being short. */
  private boolean isHeaderBelowTitle(int index) {
    Line line = lines.get(index);
    List<Line> title = lines.subList(0, index);
    if (!line.followsGap() && title.stream().anyMatch(above -> above.usedWidth() > line.width())) {
      return false;
    }
    boolean oneCell = title.stream().allMatch(above -> above.usedWidth() == 1);
    boolean prose = title.stream().anyMatch(above -> above.cells().get(0).contains(" "));
    boolean allNames = line.cells().stream().noneMatch(classifier::isData);
    boolean dataBelow =
        index + 1 < lines.size()
            && lines.get(index + 1).cells().stream().anyMatch(classifier::isData);
    if (!allNames) {
      // Years as names, as in country,2020,2021.
      return oneCell
          && !classifier.isData(line.cells().get(0))
          && (prose || title.get(0).width() == 1)
          && line.followsGap()
          && (index + 1 == lines.size() || !lines.get(index + 1).followsGap());
    }
    return line.followsGap() || dataBelow || (oneCell && line.usedWidth() > 2);
  }

  /** The commonest width among the later lines; of equals, the first line's. */
  int usualWidth() {
    Map<Integer, Integer> counts = new HashMap<>();
    int usual = lines.get(0).width();
    counts.put(usual, 0);
    for (Line line : lines.subList(lines.size() / 2, lines.size())) {
      if (!line.faulty()
          && counts.merge(line.width(), 1, Integer::sum) > counts.getOrDefault(usual, 0)) {
        usual = line.width();
      }
    }
    int first = lines.get(0).width();
    return Objects.equals(counts.get(first), counts.get(usual)) ? first : usual;
  }

  int header() {
    return header;
  }

  /** Higher is likelier. One column scores below any separator that the header holds. */
  double score() {
    if (lines.isEmpty()) {
      return -3;
    }
    Line first = lines.get(header);
    if (first.width() == 1 || first.faulty()) {
      return first.faulty() ? -2 : -1;
    }
    List<Line> table = lines.subList(header, lines.size());
    long fitting =
        table.stream()
            .filter(
                line ->
                    !line.faulty()
                        && (line.width() == first.width() || line.usedWidth() == first.usedWidth()))
            .count();
    List<String> cells = table.get(table.size() - 1).cells();
    double typed =
        cells.stream().limit(MOST_LINES).filter(classifier::isData).count()
            / (double) Math.min(MOST_LINES, cells.size());
    // Typed values, and then the number of columns, only break ties.
    return (hasExpectedNames ? 1 : 0)
        + (fitting - 1) / Math.max(1.0, table.size() - 1)
        - (header > 0 ? TITLE_PENALTY : 0)
        + typed / 1e3
        + first.width() / 1e9;
  }
}
