package dev.inlay.output.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Amendment;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.Limits;
import dev.inlay.internal.table.ManagedTable;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.dataset.DatasetLayout;
import dev.inlay.manifest.Partition;
import dev.inlay.output.WriteMode;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.jspecify.annotations.Nullable;

/** Publishes what a job's committed task attempts wrote as one dataset. */
public final class DatasetCommitter extends OutputCommitter {
  private static final String STAGE_ONLY = "inlay.output.stage-only";

  private final Configuration conf;
  private final @Nullable Opener opener;
  private @Nullable ManagedTable managed;
  private @Nullable Staging staging;
  private @Nullable LooseRejects rejects;

  /** Opens a job's table, and prepares its commit. */
  public interface Opener {
    ManagedTable open(Configuration jobConf) throws IOException;
  }

  public DatasetCommitter(TaskAttemptContext context) {
    this(context, null);
  }

  /** Takes an opener to publish into a table that a library keeps. */
  public DatasetCommitter(TaskAttemptContext context, @Nullable Opener opener) {
    this.opener = opener;
    this.conf = context.getConfiguration();
  }

  /** Refuses, before the job is submitted, an output that could not be published. */
  public static void checkOutput(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    Path stageOnly = stageOnlyFolder(conf);
    Path output = stageOnly == null ? output(conf) : stageOnly;
    Target target = new Target(output, conf);
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), new Path[] {target.path()}, conf);
    if (stageOnly != null) {
      return;
    }
    Schema schema = OutputKeys.schema(conf);
    WriteMode mode = mode(conf);
    Target.Found found = Staging.check(target, mode);
    JobBase.note(job, target, found);
    AppendCheck append = AppendCheck.of(target, found, mode);
    if (append != null) {
      if (ConfText.getList(conf, OutputKeys.PARTITION_BY).isEmpty()
          && !append.partitionBy().isEmpty()) {
        ConfText.setList(conf, OutputKeys.PARTITION_BY, append.partitionBy());
      }
      ParquetSettings settings = settings(conf);
      append.check(schema, settings.indexInFolder(), settings.partitionBy());
      append.keepArrowTypes(conf, schema);
      if (limits(conf).isNone() && !append.limits().isNone()) {
        conf.setLong(ParquetSettings.ROW_LIMIT, append.limits().rows());
        conf.setLong(ParquetSettings.BYTE_LIMIT, append.limits().bytes());
      }
    }
    checkReplacing(conf, settings(conf).partitionBy());
  }

  public static void checkReplacing(Configuration conf, List<String> partitionBy) {
    if (overwritesPartitions(conf) && partitionBy.isEmpty()) {
      throw new UsageException(
          "%s needs a table that is partitioned.".formatted(OutputKeys.OVERWRITE_PARTITIONS));
    }
  }

  /** As {@link #checkOutput}, for a table that a library keeps. */
  public static void checkOutput(JobContext job, ManagedTable table) throws IOException {
    Target target = new Target(table.location(), job.getConfiguration(), table);
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(), new Path[] {target.path()}, job.getConfiguration());
    Staging.check(target, mode(job.getConfiguration()));
  }

  /** How a user's job writes its files. */
  public static ParquetSettings settings(Configuration conf) {
    return ParquetSettings.load(conf)
        .partitionedBy(ConfText.getList(conf, OutputKeys.PARTITION_BY));
  }

  /** The folder, made if need be, where this attempt writes its files. */
  public static Path attemptFolder(TaskAttemptContext context) throws IOException {
    Path folder = tasks(context).folder(context.getTaskAttemptID());
    Store.forOutput(folder, context.getConfiguration()).makeFolder(folder);
    return folder;
  }

  /**
   * Notes finished files, each named as it is in {@link #attemptFolder}. The dataset has them by
   * {@code order}, then by task, then as they were recorded.
   */
  public static void record(TaskAttemptContext context, long order, List<Partition> partitions)
      throws IOException {
    tasks(context).record(context.getTaskAttemptID(), order, partitions);
  }

  /** Makes the job commit its tasks into a folder and leave publishing to the caller. */
  public static void stageOnly(Job job, Path folderInsideStaging) {
    ConfText.set(job.getConfiguration(), STAGE_ONLY, folderInsideStaging.toString());
  }

  /** What the committed attempts of a {@link #stageOnly} job recorded, in order. */
  public static List<StagedPartition> staged(Configuration conf, Path folder) throws IOException {
    return new TaskOutputs(Store.forOutput(folder, conf), folder).committedPartitions();
  }

  @Override
  public void setupJob(JobContext job) throws IOException {
    if (stageOnlyFolder(conf) == null) {
      managed = opener == null ? null : opener.open(job.getConfiguration());
      Target target = new Target(output(conf), conf, managed);
      String id = job.getJobID().toString();
      rejects = new LooseRejects(target, Staging.find(target, id));
      staging = Staging.begin(target, mode(conf), id, /* resume= */ false);
      rejects.remember(staging.folder());
    }
  }

  @Override
  public void commitJob(JobContext job) throws IOException {
    if (stageOnlyFolder(conf) != null) {
      return;
    }
    if (staging == null || rejects == null) {
      throw new IllegalStateException("The job was not set up by this committer.");
    }
    try (Staging write = staging;
        ManagedTable table = managed) {
      ParquetSettings settings =
          table == null ? settings(job.getConfiguration()) : ParquetSettings.DEFAULTS;
      NamedOutputs named = namedOutputs();
      named.clearPending(job.getJobID());
      List<Path> rejectFiles = rejects.moveTo(write.folder());
      TaskOutputs tasks = new TaskOutputs(Store.forOutput(write.folder(), conf), write.folder());
      Path gathered = new Path(write.folder(), Target.NAMED);
      boolean hasNamed =
          named.gather(tasks.committedAttempts().stream().map(tasks::folder).toList(), gathered);
      write.publish(
          Content.ofPartitions(
                  table == null ? new DatasetLayout() : table,
                  settings.schema(),
                  settings.indexInFolder(),
                  tasks.committedPartitions(),
                  rejectFiles)
              .partitionedBy(settings.partitionBy())
              .with(new Amendment(limits(conf), null, null, overwritesPartitions(conf))),
          // The local runner gives a committer the keys as they were before the output's check.
          JobBase.of(job.getConfiguration()),
          /* id= */ null);
      if (hasNamed) {
        named.publish(gathered);
      }
    } finally {
      staging = null;
    }
  }

  @Override
  public void abortJob(JobContext job, JobStatus.State state) throws IOException {
    try (Staging write = staging;
        ManagedTable unused = managed) {
      if (write != null && rejects != null) {
        namedOutputs().clearPending(job.getJobID());
        rejects.moveTo(write.folder());
      }
    } finally {
      staging = null;
    }
  }

  @Override
  public void setupTask(TaskAttemptContext context) {
    // An attempt's folder is made when it first writes, and most map tasks never do.
  }

  @Override
  public boolean needsTaskCommit(TaskAttemptContext context) throws IOException {
    return tasks(context).hasRecords(context.getTaskAttemptID()) || hasNamedOutputs(context);
  }

  @Override
  public void commitTask(TaskAttemptContext context) throws IOException {
    TaskOutputs tasks = tasks(context);
    TaskAttemptID attempt = context.getTaskAttemptID();
    if (hasNamedOutputs(context)) {
      if (mode(conf) == WriteMode.APPEND) {
        throw new UsageException(
            "A job that appends to a dataset cannot have named outputs: their files' names would"
                + " clash with those of earlier jobs.");
      }
      namedOutputs().takeInto(tasks.folder(attempt), context);
      tasks.record(attempt, /* order= */ 0, List.of());
    }
    tasks.commit(attempt);
  }

  @Override
  public void abortTask(TaskAttemptContext context) throws IOException {
    tasks(context).abort(context.getTaskAttemptID());
  }

  private boolean hasNamedOutputs(TaskAttemptContext context) throws IOException {
    return stageOnlyFolder(conf) == null && namedOutputs().wereWrittenBy(context);
  }

  private NamedOutputs namedOutputs() throws IOException {
    return new NamedOutputs(new Target(output(conf), conf));
  }

  private static TaskOutputs tasks(TaskAttemptContext context) throws IOException {
    Configuration conf = context.getConfiguration();
    Path stageOnly = stageOnlyFolder(conf);
    if (stageOnly != null) {
      return new TaskOutputs(Store.forOutput(stageOnly, conf), stageOnly);
    }
    Target target = new Target(output(conf), conf);
    String job = context.getTaskAttemptID().getJobID().toString();
    return new TaskOutputs(target.store(), Staging.find(target, job));
  }

  private static @Nullable Path stageOnlyFolder(Configuration conf) {
    String folder = ConfText.get(conf, STAGE_ONLY);
    return folder == null ? null : new Path(folder);
  }

  private static Path output(Configuration conf) {
    return new Path(OutputKeys.required(conf, FileOutputFormat.OUTDIR));
  }

  public static Limits limits(Configuration conf) {
    return new Limits(
        ConfValues.get(conf, ParquetSettings.ROW_LIMIT, ConfValues::wholeNumber)
            .orElse(Long.MAX_VALUE),
        ConfValues.get(conf, ParquetSettings.BYTE_LIMIT, ByteSizes::parse).orElse(Long.MAX_VALUE));
  }

  private static boolean overwritesPartitions(Configuration conf) {
    return ConfValues.get(conf, OutputKeys.OVERWRITE_PARTITIONS, ConfValues::flag).orElse(false);
  }

  public static WriteMode mode(Configuration conf) {
    return overwritesPartitions(conf)
        ? WriteMode.APPEND
        : ConfValues.get(conf, OutputKeys.MODE, mode -> ConfValues.choice(mode, WriteMode.class))
            .orElse(WriteMode.CREATE);
  }
}
