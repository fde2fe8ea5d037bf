package dev.inlay.input.fits.internal;

import dev.inlay.input.internal.astropy.YamlHeader;
import dev.inlay.tuple.Schema;
import java.util.List;

/** astropy keeps columns' descriptions as YAML in COMMENT cards. */
final class AstropyComments {
  private static final String BEGIN = "--BEGIN-ASTROPY-SERIALIZED-COLUMNS--";
  private static final String END = "--END-ASTROPY-SERIALIZED-COLUMNS--";

  /** A card with one character more than this goes on in the next. */
  private static final int LINE_LENGTH = 70;

  private AstropyComments() {}

  /** Adds the descriptions that columns do not have from cards of their own. */
  static Schema describe(Schema schema, List<String> comments) {
    String yaml = yaml(comments);
    return yaml.isEmpty() ? schema : YamlHeader.describe(schema, yaml);
  }

  static String yaml(List<String> comments) {
    int begin = comments.indexOf(BEGIN);
    int end = comments.indexOf(END);
    if (begin < 0 || end < begin) {
      return "";
    }
    StringBuilder yaml = new StringBuilder();
    for (String line : comments.subList(begin + 1, end)) {
      yaml.append(line.length() > LINE_LENGTH ? line.substring(0, LINE_LENGTH) : line + "\n");
    }
    return yaml.toString();
  }
}
