package dev.inlay.input.described.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.internal.compression.Compression;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The byte-by-byte descriptions in the ReadMe of a CDS catalogue. */
final class ReadMe {
  private static final Pattern TITLE =
      Pattern.compile("(?i)\\s*Byte-(?:by|per)-byte Description(?: of(?: files?)?)?\\s*:?(.*)");
  private static final Pattern RULE = Pattern.compile("\\s*[-=]{10,}\\s*");
  private static final int FULL_RULE = 70;
  private static final Pattern MORE_NAMES = Pattern.compile("\\s+[\\w*?\\[\\]/+-]+\\.[^\\r\\n]*");
  private static final Pattern WILDCARD =
      Pattern.compile("\\[\\p{Alnum}[\\p{Alnum}-]*]|\\P{Alnum}");
  private static final Pattern FIELD =
      Pattern.compile(
          "\\s{0,8}([1-9]\\d{0,5})(?:\\s*-\\s*(\\d{1,6}))?\\s+(\\d{0,3})([AIFED])\\d+(?:\\.\\d+)?\\s+(\\S+)\\s+(\\S+)\\s*(.*)");

  /** A mark of a note, the limits, what is null, the order, and then words. */
  private static final Pattern EXPLANATION =
      Pattern.compile(
          "(?s)\\*?\\s*(?:[\\[\\]][^\\[\\]]*[\\[\\]])?\\s*(?:\\?(?:=(\\S+))?)?(?:[+-]=?(?=\\s|$))?\\s*(.*)");

  /** The columns for each pattern of file names. */
  private final Map<String, List<DescribedFormat.Field>> tables = new LinkedHashMap<>();

  private final int headerLines;

  ReadMe(String text) throws DataException {
    List<String> all = text.lines().toList();
    for (ListIterator<String> lines = all.listIterator(); lines.hasNext(); ) {
      Matcher title = TITLE.matcher(lines.next());
      if (title.matches()) {
        // The names may go on in the lines above the first rule.
        String names =
            title.group(1)
                + all.subList(lines.nextIndex(), all.size()).stream()
                    .takeWhile(line -> MORE_NAMES.matcher(line).matches())
                    .collect(Collectors.joining(" ", " ", ""));
        List<DescribedFormat.Field> fields = fields(entries(lines));
        Stream.of(names.strip().split("[\\s,]+")).forEach(name -> tables.put(name, fields));
      }
    }
    headerLines =
        text.startsWith("Title:") && all.stream().noneMatch(line -> line.startsWith("(End)"))
            ? IntStream.range(0, all.size())
                    .filter(
                        at ->
                            RULE.matcher(all.get(at)).matches()
                                && all.get(at).length() >= FULL_RULE)
                    .max()
                    .orElse(-1)
                + 1
            : 0;
    if (tables.isEmpty()) {
      throw new DataException("The ReadMe has no Byte-by-byte Description.");
    }
  }

  /** The entries between the second and third rule, each on one line. */
  private static List<String> entries(Iterator<String> lines) {
    List<String> entries = new ArrayList<>();
    while (lines.hasNext()) {
      String line = lines.next();
      if (RULE.matcher(line).matches() && !entries.isEmpty()) {
        break;
      } else if (FIELD.matcher(line).matches()) {
        entries.add(line.stripTrailing());
      } else if (!entries.isEmpty()) {
        entries.set(entries.size() - 1, entries.get(entries.size() - 1) + " " + line.strip());
      }
    }
    return entries;
  }

  private static List<DescribedFormat.Field> fields(List<String> entries) throws DataException {
    List<DescribedFormat.Field> fields = new ArrayList<>();
    for (String entry : entries) {
      Matcher field = FIELD.matcher(entry);
      Matcher explanation = EXPLANATION.matcher(field.matches() ? field.group(7) : "");
      int first = Integer.parseInt(field.group(1)) - 1;
      int width = field.group(2) == null ? 1 : Integer.parseInt(field.group(2)) - first;
      int repeats = field.group(3).isEmpty() ? 1 : Integer.parseInt(field.group(3));
      if (!explanation.matches()
          || width < 1
          || repeats < 1
          || width % repeats != 0
          || fields.size() > Fields.MOST) {
        throw new DataException(
            "The ReadMe's bytes and format do not agree in " + Excerpt.of(entry.strip()) + ".");
      }
      Type type =
          field.group(4).equals("A")
              ? Type.STRING
              : field.group(4).equals("I") ? Type.LONG : Type.DOUBLE;
      for (int i = 0; i < repeats; i++) {
        Column column =
            Column.of(
                    field.group(6).replaceFirst("^-+$", "") + (repeats > 1 ? "_" + (i + 1) : ""),
                    type)
                .withUnit(field.group(5).replaceFirst("^-+$", ""))
                .withDescription(explanation.group(2).strip());
        fields.add(
            new DescribedFormat.Field(
                column,
                first + i * width / repeats,
                width / repeats,
                Objects.requireNonNullElse(explanation.group(1), "").replace("\"\"", "")));
      }
    }
    return fields;
  }

  /**
   * The columns of a file, which may be compressed, or be a numbered piece of the described one.
   */
  Optional<List<DescribedFormat.Field>> of(String path) {
    String name = Compression.stripSuffix(path);
    return Optional.ofNullable(tables.get(name.substring(name.lastIndexOf('/') + 1)))
        .or(
            () ->
                tables.entrySet().stream()
                    .filter(table -> isNamedBy(table.getKey(), name))
                    .map(Map.Entry::getValue)
                    .findFirst())
        .filter(fields -> !fields.isEmpty());
  }

  private static boolean isNamedBy(String glob, String path) {
    try {
      return path.matches("(?s)(.*/)?" + expression(glob) + "(\\.dat)?(\\.\\d+)?");
    } catch (PatternSyntaxException backwardRange) {
      return false;
    }
  }

  private static String expression(String glob) {
    return WILDCARD
        .matcher(glob)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    switch (found.group()) {
                      case "*" -> "[^/]*";
                      case "?" -> "[^/]";
                      default ->
                          found.group().endsWith("]") && found.group().length() > 1
                              ? found.group()
                              : Pattern.quote(found.group());
                    }));
  }

  /** The table that follows the description in the same file, as in the AAS journals' files. */
  Optional<DescribedFormat.Description> ownTable() {
    return tables.values().stream()
        .findFirst()
        .filter(fields -> headerLines > 0 && !fields.isEmpty())
        .map(fields -> new DescribedFormat.Description(fields, headerLines));
  }

  Set<String> fileNames() {
    return tables.keySet();
  }
}
