package dev.inlay.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Tuple;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hive's names for the folders of a partitioned table: {@code column=value}, each side escaped. */
public final class FolderNames {
  /** Stands for null. */
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  private static final String ESCAPED = "\"#%'*/:=?\\\u007F{[]^";
  private static final Pattern ESCAPE = Pattern.compile("(?:%\\p{XDigit}{2})++");

  private FolderNames() {}

  public static String of(String column, @Nullable String value) {
    return escape(column)
        + "="
        + (value == null ? NULL : value.equals(NULL) ? "%5F" + NULL.substring(1) : escape(value));
  }

  /** The column that a folder's name is for; null if it is no such name. */
  public static @Nullable String column(String name) {
    int equals = name.indexOf('=');
    return equals > 0 ? unescape(name.substring(0, equals)) : null;
  }

  /** The value in a name that has a {@link #column}. */
  public static @Nullable String value(String name) {
    String value = name.substring(name.indexOf('=') + 1);
    return value.equals(NULL) ? null : unescape(value);
  }

  /**
   * Sets a row's value from the nearest of a path's folders that is for its column, or else to
   * null.
   */
  public static void read(String path, Tuple row, int position) throws DataException {
    Column column = row.column(position);
    String[] names = path.split("/", -1);
    row.setNull(position);
    for (int i = names.length - 2; i >= 0; i--) {
      if (column.name().equalsIgnoreCase(column(names[i]))) {
        String value = value(names[i]);
        byte[] text = value == null ? null : value.getBytes(UTF_8);
        if (text != null
            && !ValueParsers.of(column.type(), Spelling.STANDARD)
                .parse(text, 0, text.length, row, position)) {
          throw new DataException(
              "The folder %s does not name a value of type %s. Give another with InputBuilder.type()."
                  .formatted(names[i], column.type()));
        }
        return;
      }
    }
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    text.chars()
        .forEach(
            c ->
                escaped.append(
                    c < ' ' || ESCAPED.indexOf(c) >= 0
                        ? "%%%02X".formatted(c)
                        : String.valueOf((char) c)));
    return escaped.toString();
  }

  /** Arrow and DuckDB also escape each byte of a character that is not ASCII. */
  private static String unescape(String text) {
    return text.indexOf('%') < 0
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                run ->
                    Matcher.quoteReplacement(
                        new String(HexFormat.of().withPrefix("%").parseHex(run.group()), UTF_8)));
  }
}
