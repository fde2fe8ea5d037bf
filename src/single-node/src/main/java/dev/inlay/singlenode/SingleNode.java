package dev.inlay.singlenode;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.FSNamesystem;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.util.GenericOptionsParser;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/** Runs Hadoop's daemons in one JVM, as the site files on the class path configure them. */
public final class SingleNode {
  private static final long POLL_MILLIS = 100;

  private SingleNode() {}

  /** Takes {@code start} or {@code add-node}, then Hadoop's generic options. */
  public static void main(String[] args) {
    try {
      // Lets daemons that each expect a JVM of their own share the metrics system.
      DefaultMetricsSystem.setMiniClusterMode(true);
      Configuration conf = new JobConf(new YarnConfiguration(new HdfsConfiguration()));
      new GenericOptionsParser(conf, Arrays.copyOfRange(args, 1, args.length));
      if (args[0].equals("start")) {
        startHdfs(conf);
        start(new ResourceManager(), conf);
        start(new JobHistoryServer(), conf);
      }
      NodeManager nodeManager = new NodeManager();
      start(nodeManager, conf);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(nodeManager)));
      System.out.printf(
          "Ready: HDFS at %s, YARN at http://%s, node %s. Ctrl-C stops it.%n",
          conf.get("fs.defaultFS"),
          conf.get(YarnConfiguration.RM_WEBAPP_ADDRESS),
          nodeManager.getNMContext().getNodeId());
    } catch (IOException | InterruptedException | RuntimeException | LinkageError e) {
      e.printStackTrace();
      // The daemons that did start would keep the JVM alive.
      System.exit(1);
    }
  }

  private static void startHdfs(Configuration conf) throws IOException, InterruptedException {
    // Hadoop puts the system property hadoop.tmp.dir into other keys, but not into that key itself.
    if (FSNamesystem.getNamespaceDirs(conf).stream()
        .noneMatch(folder -> new File(folder.getPath(), "current").exists())) {
      NameNode.format(new HdfsConfiguration(conf));
    }
    NameNode nameNode = new NameNode(new HdfsConfiguration(conf));
    DataNode dataNode = DataNode.createDataNode(new String[0], new HdfsConfiguration(conf));
    while (!dataNode.isDatanodeFullyStarted() || nameNode.isInSafeMode()) {
      if (!dataNode.isDatanodeUp()) {
        throw new IOException("The data node did not start. Its log says why.");
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private static void start(Service daemon, Configuration conf) {
    daemon.init(new YarnConfiguration(conf));
    daemon.start();
  }

  /** Containers have sessions of their own, so Ctrl-C does not reach them. */
  private static void stop(NodeManager nodeManager) {
    ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroyForcibly);
    nodeManager.stop();
  }
}
