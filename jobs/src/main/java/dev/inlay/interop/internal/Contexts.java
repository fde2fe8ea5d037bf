package dev.inlay.interop.internal;

import dev.inlay.input.internal.task.TupleSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** The newer API's contexts around a JobConf, which they share and do not copy. */
public final class Contexts {
  private Contexts() {}

  public static JobContext job(JobConf conf) {
    return new JobContextImpl(conf, new JobID());
  }

  public static TaskAttemptContext task(JobConf conf) {
    return new TaskAttemptContextImpl(conf, attempt(conf));
  }

  static TaskAttemptContext mapper(JobConf conf, TupleSplit split, Reporter reporter) {
    return new MapContextImpl<>(conf, attempt(conf), null, null, null, new Relay(reporter), split);
  }

  private static TaskAttemptID attempt(JobConf conf) {
    String id = conf.get(MRJobConfig.TASK_ATTEMPT_ID);
    return id == null ? new TaskAttemptID() : TaskAttemptID.forName(id);
  }

  private static final class Relay extends StatusReporter {
    private final Reporter reporter;

    /** Reporter.NULL has no counters. */
    private final Counters unreported = new Counters();

    Relay(Reporter reporter) {
      this.reporter = reporter;
    }

    @Override
    public Counter getCounter(Enum<?> name) {
      return getCounter(name.getDeclaringClass().getName(), name.name());
    }

    @Override
    public Counter getCounter(String group, String name) {
      Counter counter = reporter.getCounter(group, name);
      return counter == null ? unreported.findCounter(group, name) : counter;
    }

    @Override
    public void progress() {
      reporter.progress();
    }

    @Override
    public float getProgress() {
      return reporter.getProgress();
    }

    @Override
    public void setStatus(String status) {
      reporter.setStatus(status);
    }
  }
}
