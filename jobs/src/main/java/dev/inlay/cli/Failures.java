package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.internal.memory.HeapShortage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever stopped a command into a few lines and an exit status. */
final class Failures {
  private static final int FAILED = 1;
  private static final int WRONG_CALL = 2;

  /** Libraries put whole URIs into their messages. */
  private static final Pattern USER_AND_PASSWORD = Pattern.compile("(?<=://)[^/\\s:]*:[^/\\s]*@");

  /** picocli lists an enum's constants as Java spells them. */
  private static final Pattern CHOICES = Pattern.compile("\\[([A-Z, ]+)] \\(case-insensitive\\)");

  private Failures() {}

  static int report(Throwable failure, boolean verbose, Console console) {
    console.tell("inlay: " + describe(failure, verbose));
    return failure instanceof UsageException ? WRONG_CALL : FAILED;
  }

  static String describe(Throwable failure, boolean verbose) {
    StringWriter text = new StringWriter().append(message(failure));
    if (verbose) {
      failure.printStackTrace(new PrintWriter(text.append('\n')));
    }
    String report =
        verbose ? text.toString().replace("\t", "    ").stripTrailing() : text.toString();
    return USER_AND_PASSWORD.matcher(report).replaceAll("");
  }

  private static String message(Throwable failure) {
    if (failure instanceof UncheckedIOException && failure.getCause() != null) {
      return message(failure.getCause());
    }
    if (failure instanceof HeapShortage) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof OutOfMemoryError) {
      return "Java ran out of memory. Give it more, as in JAVA_OPTS=-Xmx4g, or lower --threads.";
    }
    if (failure instanceof RuntimeException
        && !(failure instanceof UsageException)
        && failure.getCause() instanceof ClassNotFoundException missing) {
      return missing.getMessage() + ". Add its jar with -libjars or INLAY_CLASSPATH.";
    }
    // The message of these two is only a path.
    if (failure instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied.";
    }
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + " does not exist.";
    }
    boolean expected = failure instanceof IOException || failure instanceof UsageException;
    return expected && failure.getMessage() != null
        ? failure.getMessage()
        : failure + "\nRun again with --verbose to see where this happened.";
  }

  /** picocli's complaint, with where to look next. */
  static String explain(ParameterException mistake, String command) {
    List<String> similar =
        mistake instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()
            ? unmatched.getSuggestions()
            : List.of();
    String complaint =
        CHOICES
            .matcher(mistake.getMessage())
            .replaceFirst(choices -> choices.group(1).toLowerCase(Locale.ROOT) + ",");
    return complaint
        + (similar.isEmpty() ? "" : "\nDid you mean " + String.join(" or ", similar) + "?")
        + "\n\"inlay "
        + command
        + " --help\" lists the options.";
  }
}
