package dev.inlay.interop;

import dev.inlay.interop.internal.Contexts;
import dev.inlay.output.internal.DatasetCommitter;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapred.OutputCommitter;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.jspecify.annotations.Nullable;

/**
 * Publishes what {@link MapredOutputFormat} or {@link StreamingOutputFormat} wrote. In their API an
 * output format cannot choose the committer, so name this in {@code mapred.output.committer.class}.
 */
public final class MapredCommitter extends OutputCommitter {
  private @Nullable DatasetCommitter committer;

  /** Always the same one, since it holds the staging folder from setup to commit. */
  private synchronized DatasetCommitter committer(org.apache.hadoop.mapreduce.JobContext context)
      throws IOException {
    if (committer == null) {
      committer = new DatasetCommitter(Contexts.task((JobConf) context.getConfiguration()));
    }
    return committer;
  }

  @Override
  public void setupJob(JobContext context) throws IOException {
    committer(context).setupJob(context);
  }

  @Override
  public void commitJob(JobContext context) throws IOException {
    committer(context).commitJob(context);
  }

  @Override
  public void abortJob(JobContext context, int state) throws IOException {
    boolean killed = state == JobStatus.State.KILLED.getValue();
    committer(context).abortJob(context, killed ? JobStatus.State.KILLED : JobStatus.State.FAILED);
  }

  @Override
  public boolean isCommitJobRepeatable(JobContext context) throws IOException {
    return committer(context).isCommitJobRepeatable(context);
  }

  @Override
  public boolean isRecoverySupported(JobContext context) throws IOException {
    return committer(context).isRecoverySupported(context);
  }

  @Override
  public void setupTask(TaskAttemptContext context) throws IOException {
    committer(context).setupTask(context);
  }

  @Override
  public boolean needsTaskCommit(TaskAttemptContext context) throws IOException {
    return committer(context).needsTaskCommit(context);
  }

  @Override
  public void commitTask(TaskAttemptContext context) throws IOException {
    committer(context).commitTask(context);
  }

  @Override
  public void abortTask(TaskAttemptContext context) throws IOException {
    committer(context).abortTask(context);
  }

  @Override
  public void recoverTask(TaskAttemptContext context) throws IOException {
    committer(context).recoverTask(context);
  }
}
