package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;

/** One call of the command line, in this process. */
public record Run(int status, String out, String err) {
  public static Run of(Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Inlay inlay = new Inlay(new Console(out, new PrintStream(err, true, UTF_8), false));
    int status = inlay.run(Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  public static Run done(Object... args) {
    Run run = of(args);
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  /** A few lines on standard error that hold each phrase, and no stack trace. */
  public void assertFails(int expectedStatus, String... phrases) {
    assertThat(err).contains(phrases).doesNotContain("Exception", "  at ");
    assertThat(status).as(err).isEqualTo(expectedStatus);
  }
}
