package dev.inlay.job.internal.cluster;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.job.internal.local.LocalRunner;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Runs a small job in the client, where it ends before YARN would have started a container. */
public final class SmallJobs {
  /** The most input that is read in the client. 0 sends every job to the cluster. */
  public static final String MOST_BYTES = "inlay.local.max-bytes";

  /** Text shrinks about so many times in an archive, and rows about half as much in Parquet. */
  private static final int ARCHIVE_RATIO = 8;

  /** On a cluster's file system, opening a file takes about as long as reading this much. */
  private static final long BYTES_PER_FILE = 256 << 10;

  private SmallJobs() {}

  /** Whether a command that reads these scans is better off in the client. */
  public static boolean suitsClient(List<ScanPlan> scans, Configuration conf) {
    long most = ByteSizes.parse(conf.get(MOST_BYTES, "128m"));
    long cost = 0;
    for (ScanPlan scan : scans) {
      for (InputFile file : scan.files()) {
        int ratio =
            file.isCompressed()
                ? ARCHIVE_RATIO
                : List.of("parquet", "orc").contains(scan.format(file).name())
                    ? ARCHIVE_RATIO / 2
                    : 1;
        cost += BYTES_PER_FILE + ratio * file.length();
      }
    }
    // The client would spill in the clear, and has no files from the distributed cache.
    boolean needsCluster =
        conf.getBoolean(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, false)
            || Stream.of(
                    "tmpfiles", "tmparchives", MRJobConfig.CACHE_FILES, MRJobConfig.CACHE_ARCHIVES)
                .anyMatch(key -> !conf.getTrimmed(key, "").isEmpty());
    return most > 0 && cost <= most && !needsCluster;
  }

  /** Changes a cluster's configuration into one for the local runner. */
  public static void moveToClient(Configuration conf) {
    conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    // The local runner would unpack this archive of all of Hadoop.
    conf.unset(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH);
    LocalRunner.tune(conf, /* foldersAreForNodes= */ true);
  }
}
