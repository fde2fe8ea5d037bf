package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * HDFS and YARN, as {@code bin/single-node} runs them from {@code hadoop-conf/single-node}, but on
 * free ports. Its daemons, containers and clients have only Hadoop on their class path.
 */
final class Cluster implements AutoCloseable {
  private static final Pattern FIXED_ADDRESS = Pattern.compile("localhost:[1-9]\\d+");
  private static Cluster shared;

  private final java.nio.file.Path confFolder;
  private final Map<String, String> environment;
  private final Configuration conf = new Configuration();
  private Program daemons;
  private final YarnClient yarn = YarnClient.createYarnClient();

  Cluster(String hadoopVersion) throws Exception {
    this(hadoopVersion, Project.emptyFolder("hadoop-" + hadoopVersion));
  }

  Cluster(String hadoopVersion, java.nio.file.Path folder) throws Exception {
    this(hadoopVersion, folder, Map.of(), Map.of());
  }

  /** With more keys in the site files, and more variables for daemons and clients. */
  Cluster(
      String hadoopVersion,
      java.nio.file.Path folder,
      Map<String, String> keys,
      Map<String, String> variables)
      throws Exception {
    confFolder = Files.createDirectories(folder.resolve("conf"));
    environment = new HashMap<>(variables);
    environment.putAll(
        Map.of(
            "SINGLE_NODE_HADOOP", hadoopVersion,
            "SINGLE_NODE_DIR", folder.toString(),
            "SINGLE_NODE_CONF", confFolder.toString()));
    copyConfigurationWithFreePorts();
    // Each daemon's defaults outrank the site files that are read before its own.
    for (String site : List.of("core", "hdfs", "yarn", "mapred")) {
      addTestKeys(confFolder.resolve(site + "-site.xml"), keys);
    }
    start();
    yarn.init(conf);
    yarn.start();
  }

  /** The cluster that tests share, since one takes long to start. It ends with the tests. */
  static synchronized Cluster shared() throws Exception {
    if (shared == null) {
      shared = new Cluster("3.5.0");
    }
    return shared;
  }

  /** Kills the daemons, and starts them again on the same folder. */
  void restart() throws Exception {
    fileSystem().close();
    daemons.close();
    daemons.process().waitFor();
    // This JVM's client keeps an idle connection for ten seconds, and would use the dead one.
    long stale = System.currentTimeMillis() + 12_000;
    start();
    Thread.sleep(Math.max(0, stale - System.currentTimeMillis()));
  }

  private void start() throws Exception {
    daemons = launch(List.of("start", "-D", "yarn.nm.liveness-monitor.expiry-interval-ms=20000"));
    daemons.awaitOutput("Ready");
  }

  /** The site files. */
  java.nio.file.Path confFolder() {
    return confFolder;
  }

  Configuration configuration() {
    return new Configuration(conf);
  }

  FileSystem fileSystem() throws IOException {
    return FileSystem.get(conf);
  }

  Program daemons() {
    return daemons;
  }

  YarnClient yarn() {
    return yarn;
  }

  /** A new, empty folder in HDFS. */
  Path newFolder() throws IOException {
    Path folder = fileSystem().makeQualified(new Path("/tests/" + UUID.randomUUID()));
    fileSystem().mkdirs(folder);
    return folder;
  }

  /** Copies a file or a folder to a new folder in HDFS, and returns the copy. */
  Path upload(java.nio.file.Path local) throws IOException {
    Path copy = new Path(newFolder(), local.getFileName().toString());
    fileSystem().copyFromLocalFile(new Path(local.toString()), copy);
    return copy;
  }

  /** Starts {@code hadoop jar inlay.jar} with these arguments. */
  Submission inlay(List<String> arguments) throws IOException {
    return hadoopJar(
        Project.JAR, arguments.subList(0, 1), arguments.subList(1, arguments.size()), Map.of());
  }

  /** Starts {@code hadoop jar}, for a program that takes generic options after the first words. */
  Submission hadoopJar(
      java.nio.file.Path jar, List<String> first, List<String> rest, Map<String, String> variables)
      throws IOException {
    String tag = UUID.randomUUID().toString();
    List<String> command = new ArrayList<>(List.of("jar", jar.toString()));
    command.addAll(first);
    command.addAll(List.of("-D", "mapreduce.job.tags=" + tag));
    command.addAll(rest);
    return new Submission(this, launch(command, variables), tag);
  }

  /** Starts {@code bin/single-node} with these arguments. */
  Program launch(List<String> arguments) throws IOException {
    return launch(arguments, Map.of());
  }

  private Program launch(List<String> arguments, Map<String, String> moreEnvironment)
      throws IOException {
    List<String> command = new ArrayList<>(arguments);
    command.add(0, Project.ROOT.resolve("bin/single-node").toString());
    Map<String, String> all = new HashMap<>(environment);
    all.putAll(moreEnvironment);
    return new Program(command, all);
  }

  List<ApplicationReport> applications(String tag) throws IOException, YarnException {
    return yarn.getApplications().stream()
        .filter(application -> application.getApplicationTags().contains(tag))
        .toList();
  }

  @Override
  public void close() throws IOException {
    yarn.close();
    fileSystem().close();
    daemons.close();
  }

  private void addTestKeys(java.nio.file.Path file, Map<String, String> keys) throws IOException {
    Configuration site = new Configuration(false);
    site.addResource(new Path(file.toString()));
    String user = System.getProperty("user.name");
    site.set("hadoop.proxyuser." + user + ".hosts", "127.0.0.1");
    site.set("hadoop.proxyuser." + user + ".users", user);
    // The tests' inputs are small, and have to reach YARN all the same.
    site.set("inlay.local.max-bytes", "0");
    keys.forEach(site::set);
    try (Writer out = Files.newBufferedWriter(file)) {
      site.writeXml(out);
    }
  }

  private void copyConfigurationWithFreePorts() throws IOException {
    List<ServerSocket> reserved = new ArrayList<>();
    try (Stream<java.nio.file.Path> files =
        Files.list(Project.ROOT.resolve("hadoop-conf/single-node"))) {
      for (java.nio.file.Path file : files.toList()) {
        String text = Files.readString(file);
        for (var address : FIXED_ADDRESS.matcher(text).results().toList()) {
          ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
          reserved.add(free);
          text = text.replace(address.group() + "<", "localhost:" + free.getLocalPort() + "<");
        }
        java.nio.file.Path copy = Files.writeString(confFolder.resolve(file.getFileName()), text);
        if (copy.toString().endsWith("-site.xml")) {
          conf.addResource(new Path(copy.toString()));
        }
      }
    } finally {
      for (ServerSocket socket : reserved) {
        socket.close();
      }
    }
    assertThat(conf.get("mapreduce.framework.name")).isEqualTo("yarn");
  }
}
