package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine;

/** The small syntaxes of the command line. */
final class Arguments {
  private static final Pattern HAS_SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/");
  private static final Pattern NAME =
      Pattern.compile("\\s*+(?:\"((?:[^\"]++|\"\")*+)\"\\s*+|([^,]*+))(,|\\z)");
  private static final Pattern COUNT = Pattern.compile("[0-9]{1,18}|[0-9]{1,3}([_,][0-9]{3}){1,5}");

  private Arguments() {}

  /** picocli refuses two dashes as a value, so those that end the options go by another name. */
  static void parse(CommandLine parser, List<String> args) {
    String end = "--\0";
    String[] words = args.toArray(String[]::new);
    for (int i = 0; i < words.length; i++) {
      CommandLine.Model.OptionSpec before =
          i == 0 ? null : parser.getCommandSpec().optionsMap().get(words[i - 1]);
      if (words[i].equals("--") && (before == null || before.arity().min() == 0)) {
        words[i] = end;
        break;
      }
    }
    parser.setEndOfOptionsDelimiter(end).parseArgs(words);
  }

  /** A URI if it starts like one; otherwise a path in which a colon is only a colon. */
  static Path path(String text) {
    if (text.isEmpty()) {
      throw new CommandLine.TypeConversionException("the path is empty");
    }
    if (text.equals("-")) {
      return StandardInput.DASH;
    }
    return HAS_SCHEME.matcher(text).lookingAt() ? new Path(text) : new Path(null, null, text);
  }

  /** A flag's value, for the few that decide which other flags there are. */
  static Optional<String> valueOf(String flag, List<String> args) {
    for (int i = 0; i < args.size(); i++) {
      if (args.get(i).startsWith(flag + "=")) {
        return Optional.of(args.get(i).substring(flag.length() + 1));
      }
      if (args.get(i).equals(flag) && i + 1 < args.size()) {
        return Optional.of(args.get(i + 1));
      }
    }
    return Optional.empty();
  }

  /** Names between commas. One that holds a comma, or has blanks around it, is in double quotes. */
  static List<String> names(List<String> arguments) {
    List<String> names = new ArrayList<>();
    for (String argument : arguments) {
      Matcher name = NAME.matcher(argument);
      boolean more = true;
      while (more && name.find()) {
        names.add(
            name.group(1) == null ? name.group(2).strip() : name.group(1).replace("\"\"", "\""));
        more = !name.group(3).isEmpty();
      }
    }
    return names;
  }

  /** Columns from arguments such as {@code price=decimal(9,2)}. */
  static Schema types(List<String> arguments) {
    List<Column> columns = new ArrayList<>();
    for (String argument : arguments) {
      int equals = argument.lastIndexOf('=');
      if (equals < 0) {
        throw new UsageException(
            "--type takes COLUMN=TYPE, such as id=long, not \"" + argument + "\".");
      }
      String name = '"' + argument.substring(0, equals).replace("\"", "\"\"") + '"';
      columns.addAll(Schema.parse(name + ":" + argument.substring(equals + 1)).columns());
    }
    return Schema.of(columns);
  }

  /** A number of rows, perhaps in groups of three digits. */
  static long count(String option, String text) {
    if (!COUNT.matcher(text).matches()) {
      throw new UsageException(
          option + " takes a whole number such as 1000, not \"" + text + "\".");
    }
    return Long.parseLong(text.replace("_", "").replace(",", ""));
  }
}
