package dev.inlay.job.internal.run;

import dev.inlay.internal.conf.SiteKeys;
import dev.inlay.output.internal.PartFileWriter;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.security.Credentials;

/** Makes jobs that depend neither on each other nor on how the site has other jobs write. */
final class OwnJobs {
  private OwnJobs() {}

  static Job create(Configuration conf, String name) throws IOException {
    // Copies of a JobConf share their tokens, and YARN cancels a job's tokens when it ends.
    JobConf own = new JobConf(conf);
    own.setCredentials(new Credentials(own.getCredentials()));
    Job job = Job.getInstance(own, name);
    spareBorrowedTokens(job);
    settleOutput(job.getConfiguration());
    return job;
  }

  /** A token that a job starts with is the client's, which may have no ticket to get another. */
  private static void spareBorrowedTokens(Job job) {
    Configuration conf = job.getConfiguration();
    if (job.getCredentials().numberOfTokens() > 0
        || conf.get(MRJobConfig.MAPREDUCE_JOB_CREDENTIALS_BINARY) != null) {
      SiteKeys.suggest(conf, MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, "false");
    }
  }

  /**
   * The client and later jobs find a job's files by their names. No key is merely unset, since a
   * container would then take it from its node's site files.
   */
  private static void settleOutput(Configuration conf) {
    // This key outranks the factories of single schemes, such as S3A's.
    conf.set(
        PathOutputCommitterFactory.COMMITTER_FACTORY_CLASS,
        PathOutputCommitterFactory.FILE_COMMITTER_FACTORY);
    conf.set(PartFileWriter.BASE_NAME, "part");
    conf.setBoolean(FileOutputFormat.COMPRESS, false);
    conf.setBoolean(FileOutputCommitter.FILEOUTPUTCOMMITTER_CLEANUP_SKIPPED, false);
    // Or a job could succeed without some of its rows.
    conf.setInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 0);
    conf.setInt(MRJobConfig.REDUCE_FAILURES_MAXPERCENT, 0);
  }
}
