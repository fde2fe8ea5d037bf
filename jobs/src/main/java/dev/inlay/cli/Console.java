package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.conf.Wording;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/**
 * Where a command's words go, in UTF-8 whatever the locale.
 *
 * @param out for data
 * @param err for progress, warnings and summaries
 * @param isTerminal whether a line of {@code err} can be redrawn
 * @param report takes the figures of each output that is written, and the warnings
 * @param wording that of the latest command, which its failure is still told in
 */
record Console(
    OutputStream out,
    PrintStream err,
    boolean isTerminal,
    Report report,
    AtomicReference<Wording> wording) {
  /** Java cannot tell whether standard error alone is a terminal, so the launcher says. */
  private static final String TERMINAL_PROPERTY = "inlay.terminal";

  Console(OutputStream out, PrintStream err, boolean isTerminal) {
    this(out, err, isTerminal, new Report(), new AtomicReference<>(Wording.JAVA));
  }

  /** The same streams, for one command. */
  Console fresh() {
    return new Console(out, err, isTerminal);
  }

  /** The message with the user's own words for the settings that it names. */
  String reword(String message) {
    return Objects.requireNonNull(wording.get()).apply(message);
  }

  static Console ofProcess() {
    String told = System.getProperty(TERMINAL_PROPERTY);
    return new Console(
        new BufferedOutputStream(new StandardOutput(), 1 << 16),
        new PrintStream(System.err, true, UTF_8),
        told == null ? linuxSaysTerminal() : Boolean.parseBoolean(told));
  }

  /** For {@code hadoop jar}, which has no such launcher. */
  private static boolean linuxSaysTerminal() {
    try {
      return new File("/proc/self/fd/2").getCanonicalPath().matches("/dev/(pts/|tty).*");
    } catch (IOException e) {
      return false;
    }
  }

  void print(String data) throws IOException {
    out.write(data.getBytes(UTF_8));
  }

  /** A message may quote the data, which must not get to drive the terminal. */
  void tell(String message) {
    err.println(
        Arrays.stream(reword(message).split("\n", -1))
            .map(Display::harmless)
            .collect(Collectors.joining("\n")));
  }

  void warn(String message) {
    report.addWarning(reword(message));
    tell("warning: " + message);
  }
}
