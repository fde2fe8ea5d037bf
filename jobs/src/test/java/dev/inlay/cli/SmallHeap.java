package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.rules.ExternalResource;

/** Runs commands in a child JVM of 128 MB, which dies if its heap really overflows. */
final class SmallHeap extends ExternalResource {
  private Process child;
  private BufferedReader answers;

  Run run(Object... args) throws IOException {
    if (child == null) {
      child =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-Xmx128m",
                  "-XX:+UseParallelGC",
                  "-XX:TieredStopAtLevel=1",
                  "-XX:+ExitOnOutOfMemoryError",
                  "-XX:+DisplayVMOutputToStderr",
                  "-cp",
                  System.getProperty("java.class.path"),
                  SmallHeap.class.getName())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      answers = child.inputReader(UTF_8);
    }
    new PrintStream(child.getOutputStream(), true, UTF_8)
        .println(Arrays.stream(args).map(String::valueOf).collect(Collectors.joining("\t")));
    String answer = answers.readLine();
    if (answer == null || !answer.matches("(?s)[0-9]\t.*")) {
      after();
      throw new AssertionError("The heap overflowed in " + Arrays.toString(args));
    }
    return new Run(answer.charAt(0) - '0', "", answer.substring(2));
  }

  @Override
  protected void after() {
    if (child != null) {
      child.destroyForcibly();
      child = null;
    }
  }

  /** Answers each line of arguments with one of the status and the messages. */
  public static void main(String[] args) throws IOException {
    Logs.configure(false);
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      Run run = Run.of((Object[]) line.split("\t"));
      System.out.println(run.status() + "\t" + run.err().replaceAll("\\R", " "));
    }
  }
}
