package dev.inlay.job.internal.local;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.SiteKeys;
import dev.inlay.internal.memory.TaskMemory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Settings for jobs that run inside this process. A key that the user set is left alone. */
public final class LocalRunner {
  /** How many tasks run at once. */
  public static final String THREADS = "inlay.threads";

  private static final List<String> TASKS_AT_ONCE =
      List.of("mapreduce.local.map.tasks.maximum", "mapreduce.local.reduce.tasks.maximum");
  private static final String TEMPORARY_FOLDER = "hadoop.tmp.dir";
  private static final String POLL_MILLIS = "5";
  private static final String PROGRESS_MILLIS = "200";

  private LocalRunner() {}

  public static boolean isLocal(Configuration conf) {
    return conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME)
        .equals(MRConfig.LOCAL_FRAMEWORK_NAME);
  }

  /** As many tasks as are wanted, or as the heap affords if that is fewer. */
  public static int threads(Configuration conf) {
    return Math.min(wantedThreads(conf), TaskMemory.affordableTasks(conf));
  }

  private static int wantedThreads(Configuration conf) {
    String text = conf.getTrimmed(THREADS);
    if (text == null) {
      return Runtime.getRuntime().availableProcessors();
    }
    if (!text.matches("[1-9][0-9]{0,3}")) {
      throw new UsageException(
          "Configuration.set(\"inlay.threads\") (%s) is a number from 1 to 9999, not \"%s\"."
              .formatted(THREADS, text));
    }
    return Integer.parseInt(text);
  }

  /** Holds a job to the tasks that the heap affords, and shares that out among them. */
  public static void fit(Configuration jobConf) {
    if (isLocal(jobConf)) {
      for (String key : TASKS_AT_ONCE) {
        jobConf.setInt(key, Math.min(jobConf.getInt(key, 1), TaskMemory.affordableTasks(jobConf)));
      }
      TaskMemory.shareAmong(threads(jobConf), jobConf);
    }
  }

  /** Prepares a job's configuration, unless the job is bound for a cluster. */
  public static void tune(Configuration conf) {
    if (isLocal(conf)) {
      tune(conf, /* foldersAreForNodes= */ false);
    }
  }

  /**
   * The temporary folders of a cluster's configuration are its nodes', which a client may not have.
   */
  public static void tune(Configuration conf, boolean foldersAreForNodes) {
    tuneFileSystem(conf);
    TASKS_AT_ONCE.forEach(key -> SiteKeys.suggest(conf, key, String.valueOf(threads(conf))));
    SiteKeys.suggest(conf, "mapreduce.client.completion.pollinterval", POLL_MILLIS);
    SiteKeys.suggest(conf, "mapreduce.client.progressmonitor.pollinterval", POLL_MILLIS);
    SiteKeys.suggest(conf, "mapreduce.task.progress-report.interval", PROGRESS_MILLIS);
    SiteKeys.suggest(
        conf, MRConfig.RESOURCE_CALCULATOR_PROCESS_TREE, NoProcessTree.class.getName());
    // The local runner would copy the job's jar, and then load classes from the class path.
    conf.unset(MRJobConfig.JAR);

    Path scratch =
        scratchFolder(
            !foldersAreForNodes && SiteKeys.isSet(conf, TEMPORARY_FOLDER)
                ? conf.get(TEMPORARY_FOLDER)
                : System.getProperty("java.io.tmpdir"));
    Map.of(MRConfig.LOCAL_DIR, "local", "mapreduce.jobtracker.staging.root.dir", "staging")
        .forEach(
            (key, name) -> {
              if (foldersAreForNodes || !SiteKeys.isSet(conf, key)) {
                conf.set(key, scratch.resolve(name).toString());
              }
            });
  }

  /** The part of {@link #tune} that helps work with no job, too. */
  public static void tuneFileSystem(Configuration conf) {
    if (isLocal(conf) && !SiteKeys.isSet(conf, "fs.file.impl")) {
      conf.set("fs.file.impl", PlainLocalFileSystem.class.getName());
      // The cache would swap this class with the one that the rest of the process uses, and a
      // look into it costs a login.
      SiteKeys.suggest(conf, "fs.file.impl.disable.cache", "true");
    }
  }

  private static Path scratchFolder(String inside) {
    Path parent = Path.of(inside);
    try {
      return ScratchFolder.inside(parent.toAbsolutePath());
    } catch (IOException e) {
      throw new UncheckedIOException(
          new IOException(
              "No temporary folder can be made in %s. Name another with -D %s=DIR."
                  .formatted(parent, TEMPORARY_FOLDER),
              e));
    }
  }
}
