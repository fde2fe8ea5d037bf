package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.SparkSession;

/** Spark in local mode, on loopback and with no UI. */
final class LocalSpark {
  private static final Map<String, String> SETTINGS =
      Map.of(
          "spark.master", "local[2]",
          "spark.driver.host", "127.0.0.1",
          "spark.driver.bindAddress", "127.0.0.1",
          "spark.ui.enabled", "false",
          "spark.sql.shuffle.partitions", "2",
          "spark.sql.warehouse.dir", Project.TARGET.resolve("warehouse").toString());

  private LocalSpark() {}

  /** A session in this JVM, with further settings. Close it before you start another. */
  static SparkSession start(Map<String, String> settings) {
    SparkSession.Builder builder = SparkSession.builder();
    SETTINGS.forEach(builder::config);
    settings.forEach(builder::config);
    return builder.getOrCreate();
  }

  /** Runs a Python script with {@code spark-submit --jars inlay.jar}, and returns its output. */
  static String submit(Path script, String... arguments) throws Exception {
    Path installer = Project.ROOT.resolve("src/spark-tests/install-pyspark");
    Path bin = Path.of(run(new ProcessBuilder(installer.toString())).strip(), "bin");
    ProcessBuilder submit = new ProcessBuilder(bin.resolve("spark-submit").toString());
    List<String> command = submit.command();
    SETTINGS.forEach((key, value) -> command.addAll(List.of("--conf", key + "=" + value)));
    command.addAll(List.of("--jars", Project.JAR.toString(), script.toString()));
    command.addAll(List.of(arguments));
    Map<String, String> environment = submit.environment();
    environment.keySet().removeIf(name -> name.matches("(HADOOP|YARN|SPARK|PYSPARK)_.*"));
    environment.put("SPARK_LOCAL_IP", "127.0.0.1");
    environment.put("PATH", bin + ":" + environment.get("PATH"));
    environment.put("PYTHONDONTWRITEBYTECODE", "1");
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    return run(submit);
  }

  static String run(ProcessBuilder builder) throws Exception {
    Path out = Files.createTempFile(Project.TARGET, "", ".out");
    Path log = Files.createTempFile(Project.TARGET, "", ".log");
    builder.directory(Project.TARGET.toFile());
    Process process = builder.redirectOutput(out.toFile()).redirectError(log.toFile()).start();
    try {
      assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("ended: see %s", log).isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    assertThat(process.exitValue())
        .as("%s%s", Files.readString(out), Files.readString(log))
        .isZero();
    return Files.readString(out);
  }
}
