package dev.inlay.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A child process. It and its descendants end when it is closed, or with the tests. */
final class Program implements AutoCloseable {
  /** These JVMs are many and short-lived. */
  static final String LIGHT_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private final Process process;
  private final Path log;

  Program(List<String> command, Map<String, String> environment) throws IOException {
    log = Files.createTempFile(Files.createDirectories(Project.TARGET.resolve("logs")), "", ".log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(Project.TARGET.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("HADOOP_"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("JAVA_TOOL_OPTIONS", LIGHT_JVM);
    builder.environment().putAll(environment);
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** Runs a command that has to succeed, and returns what it printed. */
  static String run(String... command) throws Exception {
    return new Program(List.of(command), Map.of()).awaitStatus(0);
  }

  Process process() {
    return process;
  }

  /** Both streams, so far. */
  String output() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  /** Waits for it to end with this status, and returns what it printed. */
  String awaitStatus(int expected) throws Exception {
    try (Program running = this) {
      assertThat(process.waitFor(Await.PATIENCE.toSeconds(), TimeUnit.SECONDS))
          .as("ended in time: %s", running.output())
          .isTrue();
    }
    assertThat(process.exitValue()).as(output()).isEqualTo(expected);
    return output();
  }

  void awaitOutput(String text) throws Exception {
    Await.until("%s is in %s".formatted(text, log), () -> !isAlive() || output().contains(text));
    assertThat(output()).contains(text);
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** As when a machine loses power. */
  @Override
  public void close() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
