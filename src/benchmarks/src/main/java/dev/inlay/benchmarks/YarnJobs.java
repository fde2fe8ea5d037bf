package dev.inlay.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Times the same import on {@code bin/single-node}: by Inlay, by Spark and from stock parts. */
final class YarnJobs {
  /** What the stock job needs, and Hadoop does not have. */
  private static final Pattern STOCK_LIBRARIES =
      Pattern.compile(
          "(inlay-core|avro|parquet|opencsv|fastcsv|zstd-jni|aircompressor|commons-pool|jts-core)-.*\\.jar");

  private static final String INPUT = "/input.csv";
  private static final String OUTPUT = "/output";

  private final Path root;
  private final Path folder;
  private final Path site;
  private final Path spark;
  private final Path log;

  YarnJobs(Path root, Path folder) {
    this.root = root;
    this.folder = folder;
    site = root.resolve("hadoop-conf/single-node");
    spark = root.resolve("src/benchmarks/spark");
    log = folder.resolve("job.log");
  }

  /** In seconds, of one run each. It prints what Inlay's containers took for a further gigabyte. */
  List<Figure> measure(Sample sample, Sample smaller)
      throws IOException, InterruptedException, SQLException, YarnException {
    run(
        new ProcessBuilder(
            "mvn", "--batch-mode", "--quiet", "--file", spark.toString(), "package"));
    Process daemons = start();
    try {
      upload(smaller);
      run(inlay(smaller.shape()));
      long first = containerSeconds();
      upload(sample);
      DuckDb.Contents expected = DuckDb.contents(sample);
      Figure inlay = figure("Inlay", inlay(sample.shape()), sample, expected);
      long second = containerSeconds() - first;
      double further = (double) (Files.size(sample.file()) - Files.size(smaller.file())) / 1e9;
      System.out.printf(
          "Inlay's containers took %d s for %s and %d s for %s: %s s for a further GB.%n%n",
          first,
          smaller.file().getFileName(),
          second,
          sample.file().getFileName(),
          Figure.round((double) (second - first) / further));
      return List.of(
          inlay,
          figure("Spark", spark(sample.shape()), sample, expected),
          figure("Stock MapReduce", stock(sample.shape()), sample, expected));
    } finally {
      daemons.destroy();
      daemons.waitFor();
      Folders.delete(folder.resolve("node"));
    }
  }

  private Process start() throws IOException, InterruptedException {
    Folders.delete(folder.resolve("node"));
    Path messages = folder.resolve("node.log");
    Process daemons =
        node("start").redirectErrorStream(true).redirectOutput(messages.toFile()).start();
    while (!Files.readString(messages).contains("Ready")) {
      if (daemons.waitFor(1, TimeUnit.SECONDS)) {
        throw new IOException("The single node did not start:\n" + Files.readString(messages));
      }
    }
    return daemons;
  }

  private void upload(Sample sample) throws IOException, InterruptedException {
    run(node("fs", "-put", "-f", sample.file().toUri().toString(), INPUT));
  }

  private Figure figure(
      String contender, ProcessBuilder command, Sample sample, DuckDb.Contents expected)
      throws IOException, InterruptedException, SQLException {
    run(node("fs", "-rm", "-r", "-f", OUTPUT));
    double seconds = run(command);
    System.err.println(contender + " took " + Figure.round(seconds) + " s.");
    Path copy = folder.resolve("output");
    Folders.delete(copy);
    run(node("fs", "-get", OUTPUT, copy.toUri().toString()));
    WholeJobs.check(contender, copy, sample, expected);
    Folders.delete(copy);
    return Figure.of(sample.shape().label(), contender, List.of(seconds));
  }

  /** Of all applications so far, with their masters. Each container has one virtual core. */
  private long containerSeconds() throws IOException, YarnException {
    YarnConfiguration conf = new YarnConfiguration();
    conf.addResource(new org.apache.hadoop.fs.Path(site.resolve("yarn-site.xml").toUri()));
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(conf);
      yarn.start();
      return yarn.getApplications().stream()
          .map(ApplicationReport::getApplicationResourceUsageReport)
          .mapToLong(usage -> usage.getVcoreSeconds())
          .sum();
    }
  }

  private ProcessBuilder inlay(Shape shape) {
    return node(
        "jar",
        root.resolve("jobs/target/inlay.jar").toString(),
        "import",
        INPUT,
        "-o",
        OUTPUT,
        "--index",
        shape.key(),
        "--schema",
        shape.schema().toString());
  }

  private ProcessBuilder stock(Shape shape) {
    List<String> jars =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar -> STOCK_LIBRARIES.matcher(new File(jar).getName()).matches())
            .toList();
    ProcessBuilder command =
        node(
            "jar",
            root.resolve("src/benchmarks/target/benchmarks.jar").toString(),
            StockJob.class.getName(),
            // Hadoop has an older Avro.
            "-Dmapreduce.job.user.classpath.first=true",
            "-libjars",
            String.join(",", jars),
            shape.name(),
            INPUT,
            OUTPUT);
    command.environment().put("HADOOP_CLASSPATH", String.join(File.pathSeparator, jars));
    return command;
  }

  /**
   * One executor with all the cores and the memory that is left, and Spark's jars already there.
   */
  private ProcessBuilder spark(Shape shape) {
    String jars = spark.resolve("target/jars") + "/*";
    String cores = String.valueOf(Runtime.getRuntime().availableProcessors());
    String schema =
        shape.schema().columns().stream()
            .map(column -> column.name() + " " + column.type())
            .collect(Collectors.joining(","));
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "-Dspark.driver.host=127.0.0.1",
            "-Dspark.ui.enabled=false",
            "-Dspark.yarn.jars=local:" + jars,
            "-Dspark.yarn.populateHadoopClasspath=false",
            "-cp",
            site + File.pathSeparator + jars,
            "org.apache.spark.deploy.SparkSubmit",
            "--master=yarn",
            "--num-executors=1",
            "--executor-cores=" + cores,
            "--executor-memory=2500m",
            "--class=dev.inlay.benchmarks.spark.SparkJob",
            spark.resolve("target/spark-job.jar").toString(),
            schema,
            shape.key(),
            INPUT,
            OUTPUT);
    command.environment().put("HADOOP_CONF_DIR", site.toString());
    command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return command.directory(folder.toFile());
  }

  private ProcessBuilder node(String... arguments) {
    ProcessBuilder command = new ProcessBuilder(root.resolve("bin/single-node").toString());
    command.command().addAll(List.of(arguments));
    command.environment().put("SINGLE_NODE_DIR", folder.resolve("node").toString());
    command.environment().put("SINGLE_NODE_CONF", site.toString());
    return command;
  }

  private double run(ProcessBuilder command) throws IOException, InterruptedException {
    return WholeJobs.time(command, log);
  }
}
