package dev.inlay.output.internal;

import static dev.inlay.output.internal.Outputs.put;
import static dev.inlay.output.internal.Outputs.tree;
import static dev.inlay.output.internal.Outputs.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.output.WriteMode;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class DatasetCommitterTest {
  @Rule public final TemporaryFolder temp = new TemporaryFolder();
  private Job job;
  private Path out;

  @Before
  public void configure() throws IOException {
    job = Job.getInstance(Outputs.CONF);
    out = new Path(temp.getRoot() + "/new/out");
    FileOutputFormat.setOutputPath(job, out);
    job.getConfiguration().set("inlay.output.schema", Outputs.SCHEMA.toString());
    job.getConfiguration().set("inlay.output.index", "K");
  }

  @Test
  public void onlyCommittedAttemptsCountAndOrderComesBeforeTask() throws IOException {
    DatasetCommitter committer = setUpJob();
    write(attempt(0, 0), 5, "never committed");
    write(attempt(0, 1), 5, "d");
    write(attempt(0, 1), -1, "a");
    commit(attempt(0, 1));
    committer.abortTask(attempt(0, 0));
    write(attempt(1, 0), 2, "committed and run again");
    commit(attempt(1, 0));
    write(attempt(1, 1), 2, "b", "c");
    commit(attempt(1, 1));
    write(attempt(2, 0), 5, "e");
    commit(attempt(2, 0));
    assertThat(committer.needsTaskCommit(attempt(3, 0))).isFalse();
    assertThat(words(out)).isEmpty();
    committer.commitJob(attempt(0, 0));
    assertThat(words(out)).containsExactly("a", "b", "c", "d", "e");
    assertThat(Outputs.manifest(out).isSorted()).isTrue();
    assertThat(tree(out.getParent())).hasSize(8);
  }

  @Test
  public void aRestartedMasterPublishesTheRejectsThatItsJobWroteBefore() throws IOException {
    setUpJob();
    put(out, "_rejects/rejects-0.jsonl", "written once");
    setUpJob().commitJob(attempt(0, 0));
    assertThat(
            out.getFileSystem(Outputs.CONF)
                .open(new Path(out, "_rejects/part0000000000-00000.jsonl")))
        .hasContent("written once");
  }

  @Test
  public void anOverwriteKeepsThisJobsRejectsAndNoOthers() throws IOException {
    Outputs.writeDataset(out, WriteMode.CREATE, Outputs.SCHEMA, "old");
    put(out, "_rejects/rejects-1.jsonl", "of a killed job");
    assertThatThrownBy(this::setUpJob).hasMessageContaining("WriteMode.OVERWRITE");
    job.getConfiguration().set("inlay.output.mode", "overwrite");
    DatasetCommitter committer = setUpJob();
    put(out, "_rejects/rejects-0.jsonl", "new");
    committer.commitJob(attempt(0, 0));
    assertThat(words(out)).isEmpty();
    assertThat(Outputs.rejects(out)).containsExactly("new");
  }

  @Test
  public void anAbortedJobLeavesNothing() throws IOException {
    DatasetCommitter committer = setUpJob();
    put(out, "_rejects/rejects-0.jsonl", "bad");
    DatasetCommitter.checkOutput(job);
    write(attempt(0, 0), 0, "a");
    commit(attempt(0, 0));
    committer.abortJob(attempt(0, 0), JobStatus.State.FAILED);
    assertThat(temp.getRoot()).isEmptyDirectory();
  }

  @Test
  public void aStagedJobPublishesNothing() throws IOException {
    try (Staging staging = Staging.begin(Outputs.CONF, out, WriteMode.CREATE)) {
      DatasetCommitter.stageOnly(job, staging.folder());
      DatasetCommitter committer = setUpJob();
      write(attempt(0, 0), 0, "a");
      commit(attempt(0, 0));
      committer.commitJob(attempt(0, 0));
      assertThat(tree(out)).isEmpty();
      assertThat(DatasetCommitter.staged(Outputs.CONF, staging.folder()))
          .singleElement()
          .satisfies(staged -> assertThat(Outputs.local(staged.path())).hasContent("a"));
    }
  }

  private DatasetCommitter setUpJob() throws IOException {
    DatasetCommitter.checkOutput(job);
    DatasetCommitter committer = new DatasetCommitter(attempt(0, 0));
    committer.setupJob(attempt(0, 0));
    return committer;
  }

  private TaskAttemptContext attempt(int task, int attempt) {
    return new TaskAttemptContextImpl(
        job.getConfiguration(), new TaskAttemptID("test", 1, TaskType.REDUCE, task, attempt));
  }

  private static void write(TaskAttemptContext attempt, long order, String... words)
      throws IOException {
    for (String word : words) {
      put(DatasetCommitter.attemptFolder(attempt), word, word);
    }
    DatasetCommitter.record(attempt, order, Arrays.stream(words).map(Outputs::partition).toList());
  }

  private static void commit(TaskAttemptContext attempt) throws IOException {
    DatasetCommitter inTask = new DatasetCommitter(attempt);
    assertThat(inTask.needsTaskCommit(attempt)).isTrue();
    inTask.commitTask(attempt);
  }
}
