package dev.inlay.dataset.internal.run;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.internal.plan.Part;
import dev.inlay.dataset.internal.plan.Partitioning;
import dev.inlay.dataset.internal.plan.Planner;
import dev.inlay.dataset.internal.plan.ScanParts;
import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.error.DataException;
import dev.inlay.input.InputCounter;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.FileInput;
import dev.inlay.job.internal.partition.PartitionJob;
import dev.inlay.job.internal.partition.StagedDataset;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.SplitSizes;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.parquet.TupleParquetOutputFormat;
import dev.inlay.output.parquet.internal.ParquetSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;

/** Runs the jobs that steps ask for, and adds up what they met. */
final class Jobs implements Planner {
  /** The size of an input's partitions. It does not depend on the machine, so neither do files. */
  private static final long INPUT_PARTITION_BYTES = 64L << 20;

  /** Scratch files are read once, so speed counts for more than size. */
  private static final String SCRATCH_COMPRESSION = "snappy";

  private final JobRunner runner;
  private final Tracker tracker;
  private final Map<ScanPlan, ScanPlan> fused;
  private final List<Path> rejectFiles = new ArrayList<>();
  private long rejected;
  private long skippedInConversions;
  private long skippedInSteps;
  private long bytesRead;

  /** Takes, for the input that steps read directly, its latest plan. */
  Jobs(JobRunner runner, Tracker tracker, Map<ScanPlan, ScanPlan> fused) {
    this.runner = runner;
    this.tracker = tracker;
    this.fused = fused;
  }

  @Override
  public Partitioning read(ScanPlan input, List<String> columns) throws IOException {
    ScanPlan plan = fused.get(input);
    return plan == null
        ? convert(input, columns)
        : ScanParts.bySize(select(input, plan, columns), INPUT_PARTITION_BYTES);
  }

  /** Steps are built on an input's columns, so one that a revision adds would be dropped unseen. */
  private static ScanPlan select(ScanPlan input, ScanPlan revised, List<String> columns)
      throws DataException {
    List<String> added = new ArrayList<>(revised.schema().names());
    added.removeAll(input.schema().names());
    if (!added.isEmpty()) {
      throw new DataException(
          "The input has the columns %s past its sample. Add them with %s, or choose others with %s."
              .formatted(added, SharedOptions.TYPES, SharedOptions.COLUMNS));
    }
    return revised.select(columns);
  }

  private Partitioning convert(ScanPlan input, List<String> columns) throws IOException {
    Stage stage = tracker.nextStage("Reading");
    WriteOptions options = WriteOptions.defaults().withCompression(SCRATCH_COMPRESSION);
    StagedDataset staged =
        runner.replanning(
            input,
            revised -> {
              ScanPlan plan = select(input, revised, columns);
              return new PartitionJob<>(runner, new FileInput(runner, plan, plan.schema()), options)
                  .run(stage.from(), stage.to());
            });
    rejectFiles.addAll(staged.rejects());
    rejected += staged.count(InputCounter.REJECTED);
    skippedInConversions += staged.count(InputCounter.SKIPPED);
    bytesRead = Math.max(bytesRead, input.bytes());
    return new Staged(staged.schema(), List.of(), staged.files()).layout(runner.configuration());
  }

  @Override
  public Partitioning shuffle(Partitioning layout, WriteOptions options, String reason)
      throws IOException {
    // A limit in bytes is meant for the compression that the options name.
    boolean sized = options.bytesPerPartition() != ParquetSettings.UNLIMITED;
    return sort(layout, sized ? options : options.withCompression(SCRATCH_COMPRESSION))
        .layout(runner.configuration());
  }

  Staged sort(Partitioning layout, WriteOptions options) throws IOException {
    Stage stage = tracker.nextStage("Sorting");
    if (layout.parts().isEmpty()) {
      List<String> folders = layout.schema().select(options.partitionBy()).names();
      return new Staged(
          layout.schema(),
          layout.index().stream().filter(name -> !folders.contains(name)).toList(),
          List.of());
    }
    StagedDataset staged =
        new PartitionJob<>(
                runner,
                new PartitioningInput(runner, tracker, layout),
                options.withIndex(layout.index()))
            .run(stage.from(), stage.to());
    finished(layout, staged.counters());
    return new Staged(staged.schema(), staged.index(), staged.files());
  }

  @Override
  public Partitioning store(Partitioning layout, String reason) throws IOException {
    return write(layout, WriteOptions.defaults().withCompression(SCRATCH_COMPRESSION))
        .layout(runner.configuration());
  }

  /** One file for each part that has rows. */
  Staged write(Partitioning layout, WriteOptions options) throws IOException {
    return new Staged(
        layout.schema(), layout.index(), eachPart(layout, WriteMapper.class, options, "Writing"));
  }

  @Override
  public Partitioning measure(Partitioning layout) throws IOException {
    Partitioning unknown =
        layout.withParts(layout.parts().stream().filter(part -> !part.isMeasured()).toList());
    Iterator<StagedPartition> found =
        eachPart(unknown, MeasureMapper.class, WriteOptions.defaults(), "Measuring").iterator();
    List<Part> parts = new ArrayList<>();
    for (Part part : layout.parts()) {
      Part measured = part.isMeasured() ? part : Part.of(part.source(), found.next().partition());
      if (requireNonNull(measured.rows()) > 0) {
        parts.add(measured);
      }
    }
    return layout.withParts(parts);
  }

  private List<StagedPartition> eachPart(
      Partitioning layout, Class<? extends PartMapper> mapper, WriteOptions options, String name)
      throws IOException {
    Stage stage = tracker.nextStage(name);
    ParquetSettings settings =
        PartitionJob.pagesOf(options)
            .withIndex(layout.index())
            .withBloomFilters(options.bloomFilters())
            .forSchema(layout.schema());
    if (layout.parts().isEmpty()) {
      return List.of();
    }
    Job job = runner.newJob(name.toLowerCase(Locale.ROOT));
    Configuration conf = job.getConfiguration();
    Path output = new Path(JobRunner.scratch(conf), "output");
    long splitBytes = SplitSizes.forShuffle(PartSplit.cost(layout.parts()), conf);
    SplitFile.store(job, PartSplit.group(layout.parts(), splitBytes, conf));
    job.setInputFormatClass(PartInputFormat.Parts.class);
    job.setMapperClass(mapper);
    job.setNumReduceTasks(0);
    settings.store(conf);
    job.setOutputFormatClass(TupleParquetOutputFormat.class);
    DatasetCommitter.stageOnly(job, output);
    tracker.follow(job, layout.parts().size());
    Counters counters = runner.run(job, stage);
    long done = counters.findCounter(Tracker.Count.PARTITIONS).getValue();
    if (done != layout.parts().size()) {
      throw new IOException(
          "The job read %d of %d partitions. Nothing was published."
              .formatted(done, layout.parts().size()));
    }
    finished(layout, counters);
    return DatasetCommitter.staged(conf, output);
  }

  /** Several jobs may read the same rows, which count once. */
  private void finished(Partitioning layout, Counters counters) {
    tracker.finish();
    skippedInSteps =
        Math.max(skippedInSteps, counters.findCounter(InputCounter.SKIPPED).getValue());
    bytesRead =
        Math.max(bytesRead, layout.source().leaves().distinct().mapToLong(RowSource::bytes).sum());
  }

  /** For a call that writes no dataset, and so has no place for bad records. */
  Partitioning withoutRejects(Partitioning layout) {
    if (rejected > 0) {
      warn(
          "%d bad records were left out. Only a write straight from the input keeps them."
              .formatted(rejected));
    }
    return layout;
  }

  List<Path> rejectFiles() {
    return rejectFiles;
  }

  long rejected() {
    return rejected;
  }

  long skipped() {
    return skippedInConversions + skippedInSteps;
  }

  long bytesRead() {
    return bytesRead;
  }

  @Override
  public boolean isExact() {
    return true;
  }

  @Override
  public void warn(String message) {
    tracker.warning(message);
  }
}
