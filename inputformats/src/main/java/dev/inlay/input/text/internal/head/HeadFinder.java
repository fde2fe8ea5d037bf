package dev.inlay.input.text.internal.head;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.input.internal.header.UniqueNames;
import dev.inlay.input.internal.lines.FieldText;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.RecordScanner;
import dev.inlay.input.internal.lines.RecordTooLongException;
import dev.inlay.input.internal.lines.TextFile;
import dev.inlay.input.internal.lines.Tokenizer;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds a file's separator, title and header. The answer depends on the file and the options alone,
 * so all parts of a file agree on it.
 */
public final class HeadFinder {
  private static final byte[] HINT = "sep=".getBytes(US_ASCII);
  private static final byte[] QUOTED_HINT = "\"sep=".getBytes(US_ASCII);

  private final List<String> separators;
  private final boolean hasHeader;
  private final boolean maySpace;
  private final boolean verbatim;
  private final boolean mayBeShort;
  private final long skip;
  private final Expectation expected;

  /** Gives the tokenizer for a separator. A spaced one drops the blanks around fields. */
  public interface Tokenizers {
    Tokenizer of(String separator, boolean spaced);
  }

  /**
   * Takes what the user said of the files.
   *
   * @param separators those to choose from, the likeliest first; for fixed width, an empty one
   * @param maySpace whether a header with a blank after each separator turns trimming on
   * @param verbatim whether a first line such as {@code sep=;} is data too
   * @param mayBeShort whether records may lack fields
   */
  public HeadFinder(
      List<String> separators,
      boolean hasHeader,
      boolean maySpace,
      long skip,
      Expectation expected,
      boolean verbatim,
      boolean mayBeShort) {
    this.verbatim = verbatim;
    this.mayBeShort = mayBeShort;
    this.separators = separators;
    this.hasHeader = hasHeader;
    this.maySpace = maySpace;
    this.skip = skip;
    this.expected = expected;
  }

  /** Leaves a scanner that stands at the first byte after the header, with the right tokenizer. */
  public Head find(TextFile file, RecordScanner scanner, Tokenizers tokenizers) throws IOException {
    TextFile.skipByteOrderMark(scanner);
    long top = scanner.position();
    List<String> choices = separators;
    String hint = separators.get(0).isEmpty() || verbatim ? "" : readHint(scanner);
    if (!hint.isEmpty()) {
      choices = separators.size() == 1 ? separators : List.of(hint);
      top = skip == 0 ? scanner.position() : top;
    }
    Head head = null;
    if (!expected.names().isEmpty() && choices.contains(expected.separator())) {
      head = asExpected(begin(scanner, tokenizers.of(expected.separator(), false), top), false);
      if (head == null && maySpace) {
        head = asExpected(begin(scanner, tokenizers.of(expected.separator(), true), top), true);
      }
    }
    if (head == null) {
      head = headOf(file, detect(choices, scanner, tokenizers, top), scanner, tokenizers);
    }
    scanner.use(tokenizers.of(head.separator(), head.spaced()));
    scanner.seek(head.dataStart());
    return head;
  }

  /** The separator that a spreadsheet's first line names, or empty. */
  private static String readHint(RecordScanner scanner) throws IOException {
    boolean quoted = scanner.skip(QUOTED_HINT);
    if (!(quoted || scanner.skip(HINT)) || !scanner.skipLine()) {
      return "";
    }
    String rest = scanner.recordText().lines().findFirst().orElse("");
    boolean isHint =
        !rest.isEmpty()
            && !Character.isLetterOrDigit(rest.charAt(0))
            && rest.charAt(0) != '"'
            && rest.chars().skip(1).noneMatch(Character::isLetterOrDigit);
    return isHint ? rest.substring(0, 1) : "";
  }

  private RecordScanner begin(RecordScanner scanner, Tokenizer tokenizer, long top)
      throws IOException {
    scanner.use(tokenizer);
    scanner.seek(top);
    for (long left = skip; left > 0; left--) {
      if (!scanner.skipLineEnd()) {
        if (!scanner.next()) {
          break;
        }
        scanner.skipLineEnd();
      }
    }
    return scanner;
  }

  /** The cheap way for a file that starts as the first one did, as most do. */
  private @Nullable Head asExpected(RecordScanner scanner, boolean spaced) throws IOException {
    List<String> names = expected.names();
    long dataStart = scanner.position();
    String text = "";
    if (hasHeader) {
      if (!scanner.next()) {
        return null;
      }
      Line header = Line.of(scanner, new FieldText(scanner.tokenizer()), false);
      if (!header.cells().equals(names) || (maySpace && header.isSpaced() != spaced)) {
        return null;
      }
      dataStart = scanner.position();
      text = scanner.recordText();
    }
    try {
      // Every part of a file comes here, so a huge record is not read to confirm the header.
      boolean fits =
          (hasHeader && names.size() > 1 && scanner.isAtHugeLine())
              || !scanner.next()
              || scanner.fields().count() == names.size();
      return fits
          ? new Head(expected.separator(), spaced, names, names.size(), dataStart, "", text)
          : null;
    } catch (RecordTooLongException e) {
      return null;
    }
  }

  private Candidate detect(
      List<String> choices, RecordScanner scanner, Tokenizers tokenizers, long top)
      throws IOException {
    Candidate best = null;
    double bestScore = 0;
    for (String separator : choices) {
      Candidate candidate = read(separator, false, scanner, tokenizers, top);
      if (maySpace && candidate.lines.stream().anyMatch(line -> line.spacedCells() > 0)) {
        Candidate spaced = read(separator, true, scanner, tokenizers, top);
        if (!spaced.lines.isEmpty() && spaced.lines.get(spaced.header()).isSpaced()) {
          candidate = spaced;
        }
      }
      double score = candidate.score();
      if (best == null || score > bestScore) {
        best = candidate;
        bestScore = score;
      }
    }
    return Objects.requireNonNull(best);
  }

  private Candidate read(
      String separator, boolean spaced, RecordScanner scanner, Tokenizers tokenizers, long top)
      throws IOException {
    begin(scanner, tokenizers.of(separator, spaced), top);
    Candidate candidate = new Candidate(separator, spaced, scanner, hasHeader);
    if (hasHeader && !candidate.lines.isEmpty()) {
      candidate.findHeader(expected.names());
    }
    return candidate;
  }

  private Head headOf(
      TextFile file, Candidate candidate, RecordScanner scanner, Tokenizers tokenizers)
      throws IOException {
    if (candidate.tooLong != null) {
      throw candidate.tooLong;
    }
    if (candidate.lines.isEmpty()) {
      return new Head(candidate.separator, false, List.of(), 0, scanner.position(), "", "");
    }
    List<Line> table = candidate.lines.subList(candidate.header(), candidate.lines.size());
    Line first = table.get(0);
    if (candidate.lines.get(0).cells().get(0).startsWith("# %ECSV")
        && first.cells().get(0).startsWith("#")) {
      throw file.error(
          candidate.lines.get(0).start(),
          scanner.tokenizer(),
          "This is an ECSV file. Give InputBuilder.format(\"ecsv\").");
    }
    String problem = problemWith(first, file);
    if (problem != null) {
      throw file.error(first.start(), scanner.tokenizer(), problem);
    }
    List<String> names =
        hasHeader
            ? headerNames(table, candidate.separator)
            : expected.names().isEmpty()
                ? ColumnNames.numbered(
                    mayBeShort
                        ? table.stream().mapToInt(Line::width).max().orElseThrow()
                        : candidate.usualWidth())
                : expected.names();
    // Lines may end in separators if the header or most records do.
    int padded = Math.max(hasHeader ? first.width() : 0, candidate.usualWidth());
    boolean pads =
        table.stream().filter(line -> line.usedWidth() > names.size()).count() * 2 < table.size();
    String title =
        candidate.header() == 0
            ? ""
            : candidate.lines.get(0).cells().stream()
                .filter(cell -> !cell.isEmpty())
                .findFirst()
                .orElse("");
    scanner.use(tokenizers.of(candidate.separator, candidate.spaced));
    scanner.seek(first.start());
    String text = hasHeader && scanner.next() ? scanner.recordText() : "";
    return new Head(
        candidate.separator,
        candidate.spaced,
        names,
        pads ? Math.max(padded, names.size()) : names.size(),
        hasHeader ? first.end() : candidate.start,
        title,
        text);
  }

  private @Nullable String problemWith(Line first, TextFile file) {
    if (first.width() > Fields.MOST) {
      return "There are more than "
          + Fields.MOST
          + " columns. Check TextInputBuilder.separator() and TextInputBuilder.recordSeparator().";
    }
    if (hasHeader && !first.isText()) {
      return "The header is not "
          + file.lines().encoding().charset()
          + " text. Name the file's encoding with InputBuilder.charset(), such as windows-1252 or UTF-16LE, or its InputBuilder.format().";
    }
    if (hasHeader && first.width() == 1 && first.cells().get(0).indexOf(1) >= 0) {
      return "The first line has Control-A, as Hive's files do. Give TextInputBuilder.dialect(HIVE), or TextInputBuilder.separator(\"\\001\") if it is a header.";
    }
    return hasHeader && first.faulty()
        ? "The header has a quote that is not closed, or does not fit its layout. Check TextInputBuilder.quote(), TextInputBuilder.separator() and TextInputBuilder.skip()."
        : null;
  }

  /** Columns at the end with neither a name nor values are only trailing separators. */
  private List<String> headerNames(List<Line> table, String separator) {
    Line header = table.get(0);
    int used = table.stream().mapToInt(Line::usedWidth).max().orElseThrow();
    boolean keepAll = separator.isEmpty() || expected.names().size() == header.width();
    return UniqueNames.of(
        header.cells().subList(0, keepAll ? header.width() : Math.min(header.width(), used)));
  }
}
