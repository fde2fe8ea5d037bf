package dev.inlay.input.fits.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.astropy.YamlHeader;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** astropy keeps columns' descriptions as YAML in COMMENT cards. */
final class AstropyComments {
  private static final String BEGIN = "--BEGIN-ASTROPY-SERIALIZED-COLUMNS--";
  private static final String END = "--END-ASTROPY-SERIALIZED-COLUMNS--";

  /** A card with one character more than this goes on in the next. */
  private static final int LINE_LENGTH = 70;

  private AstropyComments() {}

  /** Adds the descriptions that columns do not have from cards of their own. */
  static Schema describe(Schema schema, List<String> comments) {
    int begin = comments.indexOf(BEGIN);
    int end = comments.indexOf(END);
    if (begin < 0 || end < begin) {
      return schema;
    }
    StringBuilder yaml = new StringBuilder();
    for (String line : comments.subList(begin + 1, end)) {
      yaml.append(line.length() > LINE_LENGTH ? line.substring(0, LINE_LENGTH) : line + "\n");
    }
    Map<String, String> descriptions = new HashMap<>();
    try {
      for (YamlHeader.Entry entry : YamlHeader.parse(yaml.toString()).columns()) {
        descriptions.put(entry.name(), entry.description());
      }
    } catch (DataException e) {
      // Comments may say anything, and other programs rewrap them: the table is still good.
      return schema;
    }
    List<Column> columns = new ArrayList<>();
    for (Column column : schema.columns()) {
      String own = column.description();
      columns.add(
          column.withDescription(
              own.isEmpty() ? descriptions.getOrDefault(column.name(), "") : own));
    }
    return Schema.of(columns);
  }
}
