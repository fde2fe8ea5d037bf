package dev.inlay.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** How a process ended, and what it printed. */
record Run(int status, String out, String err) {
  static final String INLAY = Path.of(System.getProperty("project.root"), "bin/inlay").toString();
  private static final int PATIENCE_MINUTES = 5;

  static Run inlay(Object... arguments) throws IOException, InterruptedException {
    return of(Map.of(), List.of(INLAY), arguments);
  }

  static Run of(Map<String, String> environment, List<String> command, Object... arguments)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(command);
    for (Object argument : arguments) {
      words.add(argument.toString());
    }
    Path out = Files.createTempFile("inlay-out", null);
    Path err = Files.createTempFile("inlay-err", null);
    ProcessBuilder builder =
        new ProcessBuilder(words).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("AWS_.*|INLAY_CLASSPATH"));
    // The runs are too short for the optimising compiler to pay.
    builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      assertThat(process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)).as("%s ends", words).isTrue();
      return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  Run succeeded() {
    assertThat(status).as(err).isZero();
    return this;
  }

  List<String> lines() {
    return succeeded().out.lines().toList();
  }

  /** The message of a run that has to have failed so, and without a stack trace. */
  String failure(int expectedStatus) {
    assertThat(status).as(err).isEqualTo(expectedStatus);
    assertThat(err).doesNotContain("\tat ", "    at ");
    return err;
  }
}
