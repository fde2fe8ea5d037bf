package dev.inlay.input.ecsv.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.astropy.YamlHeader;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.lines.Dialect;
import dev.inlay.input.internal.lines.FieldText;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.LineTokenizer;
import dev.inlay.input.internal.lines.Lines;
import dev.inlay.input.internal.lines.RecordScanner;
import dev.inlay.input.internal.lines.RecordTooLongException;
import dev.inlay.input.internal.lines.TextFile;
import dev.inlay.input.internal.lines.Tokenizer;
import dev.inlay.input.spi.InputFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** What precedes the rows: the YAML in comment lines, and the line of names. */
record Preamble(String yaml, EcsvTable table, Dialect dialect, long lines) {
  private static final Dialect SPACES = new Dialect(" ", "\"", "", true, true, true);
  private static final Dialect PADDED_COMMAS = new Dialect(",", "\"", "", false, true, true);

  private static final Pattern VERSION = Pattern.compile("# *%ECSV +([0-9]+)\\.[0-9.]+ *");

  /** Reads a file's preamble. The YAML is not parsed again if it is that of an earlier one. */
  static Preamble read(
      InputFile file, Configuration conf, Charset charset, @Nullable Preamble earlier)
      throws IOException {
    Lines lines = new Lines(charset, "", "#", YamlHeader.LONGEST);
    TextFile text = new TextFile(file, conf, lines);

    try (RecordScanner scanner = text.scan(new LineTokenizer(lines))) {
      TextFile.skipByteOrderMark(scanner);
      String yaml = readYaml(scanner);
      EcsvTable table =
          earlier != null && earlier.yaml.equals(yaml)
              ? earlier.table
              : new EcsvTable(YamlHeader.parse(yaml));
      long namesStart = scanner.recordPosition();
      Dialect dialect = table.isCommaDelimited() ? Dialect.CSV : SPACES;
      List<String> names = readNames(scanner, namesStart, dialect.tokenizer(lines));
      // Blanks around the names show that a person lined the columns up.
      if (table.isCommaDelimited() && !names.equals(table.fieldNames())) {
        dialect = PADDED_COMMAS;
        names = readNames(scanner, namesStart, dialect.tokenizer(lines));
      }
      long linesBefore = yaml.lines().count();
      requireNames(names, table.fieldNames(), linesBefore + 1);
      return new Preamble(yaml, table, dialect, linesBefore + scanner.recordText().lines().count());
    } catch (RecordTooLongException e) {
      throw new DataException("A line of the ECSV header is longer than 16 MiB.", e);
    }
  }

  /** One line for each of the file's, so that errors give true numbers. Stops after the names. */
  private static String readYaml(RecordScanner scanner) throws IOException {
    StringBuilder yaml = new StringBuilder();
    boolean started = false;
    while (yaml.length() <= YamlHeader.LONGEST) {
      if (scanner.skipLineEnd()) {
        yaml.append('\n');
        continue;
      }
      if (!scanner.next()) {
        throw new DataException(
            "The ECSV file is truncated: it ends before the line of column names.");
      }
      String line = scanner.recordText().stripLeading();
      if (!started && !line.isEmpty()) {
        requireVersion(line);
        started = true;
      } else if (line.startsWith("#")) {
        // A line that starts with ## is a comment within the header, as it then is in YAML.
        yaml.append(line, line.startsWith("# ") ? 2 : 1, line.length());
      } else if (!line.isEmpty()) {
        return yaml.toString();
      }
    }
    throw new DataException("The ECSV header is longer than 16 MiB.");
  }

  private static void requireVersion(String line) throws DataException {
    Matcher version = VERSION.matcher(line.strip());
    if (!version.matches()) {
      throw new DataException(
          "An ECSV file starts with \"# %ECSV 1.0\", but this starts with "
              + Excerpt.of(line)
              + ". Check InputBuilder.format() and InputBuilder.charset().");
    }
    if (!List.of("0", "1").contains(version.group(1))) {
      throw new DataException("Only ECSV 0.9 and 1.x can be read, not " + Excerpt.of(line) + ".");
    }
  }

  private static List<String> readNames(RecordScanner scanner, long start, Tokenizer tokenizer)
      throws IOException {
    scanner.seek(start);
    scanner.use(tokenizer);
    scanner.next();
    FieldText text = new FieldText(tokenizer);
    List<String> names = new ArrayList<>();
    for (int field = 0; field < Math.min(scanner.fields().count(), Fields.MOST); field++) {
      if (!text.load(scanner.fields(), field)) {
        throw new DataException(
            "The ECSV column name %s is not %s. Name the file's encoding with InputBuilder.charset()."
                .formatted(Excerpt.of(text.toString()), tokenizer.lines().encoding().charset()));
      }
      names.add(text.toString());
    }
    return names;
  }

  private static void requireNames(List<String> found, List<String> declared, long line)
      throws DataException {
    for (int i = 0; i < Math.max(found.size(), declared.size()); i++) {
      if (i >= found.size() || i >= declared.size() || !found.get(i).equals(declared.get(i))) {
        throw new DataException(
            "Column %s is %s in the ECSV header, but %s on line %s. Check the names and the header's delimiter."
                .formatted(i + 1, nameAt(declared, i), nameAt(found, i), line));
      }
    }
  }

  private static String nameAt(List<String> names, int position) {
    return position < names.size() ? Excerpt.of(names.get(position)) : "missing";
  }
}
