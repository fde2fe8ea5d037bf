package dev.inlay.job.internal.cluster;

import dev.inlay.internal.conf.SiteKeys;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Gives containers what the launcher gives its own JVM, wherever the site and the user set nothing.
 */
public final class Containers {
  private static final Pattern COLLECTOR = Pattern.compile("-XX:\\+Use\\w+GC\\b");

  /** A node's JAVA_TOOL_OPTIONS may name a collector, and the client cannot see them. */
  private static final String NO_COLLECTOR =
      "-XX:-UseSerialGC -XX:-UseParallelGC -XX:-UseG1GC -XX:-UseZGC -XX:-UseShenandoahGC ";

  /** The collector's default is a thread for each core of the node, in every container. */
  private static final String TASK_COLLECTOR = "-XX:+UseParallelGC -XX:ParallelGCThreads=2";

  /** As in bin/inlay: code that only sets a task up is not worth optimising. */
  private static final String TASK_COMPILER =
      "-XX:Tier4InvocationThreshold=40000 -XX:Tier4MinInvocationThreshold=5000 -XX:Tier4CompileThreshold=150000 -XX:Tier4BackEdgeThreshold=300000";

  private Containers() {}

  public static void tune(Configuration conf) {
    prepend(
        conf,
        MRJobConfig.MAP_JAVA_OPTS,
        JobConf.MAPRED_TASK_JAVA_OPTS,
        TASK_COLLECTOR,
        TASK_COMPILER);
    prepend(
        conf,
        MRJobConfig.REDUCE_JAVA_OPTS,
        JobConf.MAPRED_TASK_JAVA_OPTS,
        TASK_COLLECTOR,
        TASK_COMPILER);
    // An application master does little after its start.
    prepend(
        conf,
        MRJobConfig.MR_AM_COMMAND_OPTS,
        MRJobConfig.MR_AM_COMMAND_OPTS,
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1");
    SiteKeys.suggest(conf, MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, "250");
    // A long task spills many times, and one pass should merge them all.
    SiteKeys.suggest(conf, MRJobConfig.IO_SORT_FACTOR, "100");
    // A reducer can sort nothing before the last mapper ends, and would keep a container from it.
    SiteKeys.suggest(conf, MRJobConfig.COMPLETED_MAPS_FOR_REDUCE_SLOWSTART, "0.9");
  }

  /** Of two values for one JVM flag the later wins, but a second collector stops the JVM. */
  private static void prepend(
      Configuration conf, String key, String fallback, String collector, String compiler) {
    String given =
        Objects.requireNonNullElse(
            conf.getRaw(key), Objects.requireNonNullElse(conf.getRaw(fallback), ""));
    // Administrators' options come before these, and an environment may hold options too.
    String elsewhere =
        String.join(
            " ",
            conf.getValByRegex(
                    "^(mapreduce\\.admin\\.|yarn\\.app\\.mapreduce\\.am\\.admin)|^(mapred|yarn\\.app).*\\.env(\\.|$)")
                .values());
    String flags =
        (COLLECTOR.matcher(given + " " + elsewhere).find() ? "" : NO_COLLECTOR + collector + " ")
            + (elsewhere.contains("-XX:Tier") ? "" : compiler + " ");
    conf.set(key, (flags + given).strip());
  }
}
