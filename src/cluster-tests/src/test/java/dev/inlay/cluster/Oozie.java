package dev.inlay.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** An Oozie server on the shared cluster, which runs any workflow or coordinator. */
final class Oozie {
  private static final java.nio.file.Path BUILD =
      Project.ROOT.resolve("src/cluster-tests/oozie-server/target");
  private static Oozie shared;

  private final Cluster cluster;
  private final java.nio.file.Path home;
  private final Program server;

  /** How a job ended. */
  record Outcome(Properties facts) {
    String status() {
      return facts.getProperty("status");
    }

    /** The error messages of its actions. */
    String error() {
      return facts.getProperty("error");
    }

    /** What an action captured; in a coordinator, the last time that it ran. */
    Properties captured(String action) throws IOException {
      Properties data = new Properties();
      data.load(new StringReader(facts.getProperty("data." + action)));
      return data;
    }
  }

  private Oozie(Cluster cluster) throws Exception {
    this.cluster = cluster;
    home = Project.emptyFolder("oozie");
    for (String jar : List.of("oozie-sharelib-oozie.jar", "json-simple.jar")) {
      copy(BUILD.resolve("lib/" + jar), new Path("share/lib/lib_20240101000000/oozie", jar));
    }
    writeSiteFile();
    String hadoop = cluster.launch(List.of("classpath")).awaitStatus(0).strip();
    String agent = Project.ROOT + "/src/single-node/target/hadoop-3.5.0/single-node.jar";
    server =
        new Program(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-Xmx512m",
                "-javaagent:" + agent,
                "-Doozie.home.dir=" + home,
                "-Doozie.data.dir=" + home,
                "-Dderby.system.home=" + home,
                "-cp",
                String.join(":", hadoop, BUILD + "/classes", BUILD + "/lib/*"),
                "dev.inlay.oozieserver.OozieServer"),
            Map.of());
    server.awaitOutput("Ready");
  }

  static synchronized Oozie shared() throws Exception {
    if (shared == null) {
      shared = new Oozie(Cluster.shared());
    }
    return shared;
  }

  /**
   * Copies a folder to HDFS, with {@code inlay.jar} in its {@code lib}, and runs its coordinator or
   * else its workflow to the end. The properties win over the folder's {@code job.properties}.
   */
  Outcome run(java.nio.file.Path folder, Map<String, ?> properties) throws Exception {
    Path application = cluster.upload(folder);
    copy(Project.JAR, new Path(application, "lib/inlay.jar"));
    Properties job = load(folder.resolve("job.properties"));
    boolean coordinated = Files.exists(folder.resolve("coordinator.xml"));
    job.put("oozie.%s.application.path".formatted(coordinated ? "coord" : "wf"), "" + application);
    job.put("application", application.toString());
    job.put("user.name", System.getProperty("user.name"));
    job.put("nameNode", cluster.fileSystem().getUri().toString());
    job.put("resourceManager", cluster.configuration().get(YarnConfiguration.RM_ADDRESS));
    properties.forEach((name, value) -> job.put(name, value.toString()));

    java.nio.file.Path request = Files.createTempFile(home, "job-", ".properties");
    try (Writer out = Files.newBufferedWriter(request)) {
      job.store(out, null);
    }
    OutputStream requests = server.process().getOutputStream();
    requests.write((request + "\n").getBytes(UTF_8));
    requests.flush();
    server.awaitOutput("Done " + request);
    return new Outcome(load(java.nio.file.Path.of(request + ".outcome")));
  }

  private void copy(java.nio.file.Path local, Path target) throws IOException {
    cluster.fileSystem().copyFromLocalFile(new Path(local.toString()), target);
  }

  private static Properties load(java.nio.file.Path file) throws IOException {
    Properties properties = new Properties();
    if (Files.exists(file)) {
      try (Reader in = Files.newBufferedReader(file)) {
        properties.load(in);
      }
    }
    return properties;
  }

  private void writeSiteFile() throws IOException {
    Configuration site = new Configuration(false);
    site.set("oozie.http.hostname", "localhost");
    site.set("oozie.launcher.default.memory.mb", "768");
    site.set("oozie.service.JPAService.create.db.schema", "true");
    site.set("oozie.service.JPAService.jdbc.url", "jdbc:derby:memory:oozie;create=true");
    site.set(
        "oozie.service.HadoopAccessorService.hadoop.configurations", "*=" + cluster.confFolder());
    // In seconds. The defaults are minutes.
    site.set("oozie.service.ActionCheckerService.action.check.interval", "2");
    site.set("oozie.service.ActionCheckerService.action.check.delay", "2");
    site.set("oozie.service.StatusTransitService.statusTransit.interval", "2");
    site.set("oozie.service.CoordMaterializeTriggerService.scheduling.interval", "2");
    java.nio.file.Path folder = Files.createDirectories(home.resolve("conf/action-conf"));
    try (Writer out = Files.newBufferedWriter(folder.resolveSibling("oozie-site.xml"))) {
      site.writeXml(out);
    }
  }
}
