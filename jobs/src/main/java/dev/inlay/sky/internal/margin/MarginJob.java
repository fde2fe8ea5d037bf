package dev.inlay.sky.internal.margin;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.FileInput;
import dev.inlay.job.internal.partition.PartitionJob;
import dev.inlay.job.internal.partition.PartitionReducer;
import dev.inlay.job.internal.run.BatchingInputFormat;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.SplitSizes;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.shuffle.BlockShuffle;
import dev.inlay.job.internal.shuffle.KeyRanges;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.parquet.TupleParquetOutputFormat;
import dev.inlay.sky.Pixel;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.geometry.Tiling;
import dev.inlay.sky.internal.plan.CountJob;
import dev.inlay.sky.internal.plan.PixelCounts;
import dev.inlay.sky.internal.plan.Tally;
import dev.inlay.sky.internal.rows.PixelRows;
import dev.inlay.sky.internal.rows.Positions;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/**
 * Stages a margin's files, from those of its catalog: the partition job's shuffle and reducer,
 * behind a mapper that may send a row to several ranges.
 */
public final class MarginJob {
  private final JobRunner runner;
  private final PixelRows catalog;
  private final List<String> positions;
  private final Tiling sky;
  private final double arcseconds;

  /** Empty parts of the sky get margins too, as another catalog may have rows there. */
  public MarginJob(JobRunner runner, PixelRows catalog, double arcseconds) {
    this.runner = runner;
    this.catalog = catalog;
    this.positions = catalog.positions();
    this.sky = catalog.pixels().completed();
    this.arcseconds = arcseconds;
  }

  /** Returns a file for each pixel whose margin has rows. */
  public SortedMap<Pixel, StagedPartition> run(WriteOptions options, Stage stage)
      throws IOException {
    if (catalog.plan().files().isEmpty()) {
      return new TreeMap<>();
    }
    ScanPlan plan = catalog.plan();
    PixelCounts pixels = count(plan, stage.share("Counting margins", 0, 2));
    if (pixels.total() == 0) {
      return new TreeMap<>();
    }
    return pixels.assign(write(plan, pixels, options, stage.share("Writing margins", 1, 2)));
  }

  private PixelCounts count(ScanPlan plan, Stage stage) throws IOException {
    List<String> columns = List.of(Healpix.INDEX_COLUMN, positions.get(0), positions.get(1));
    Job job = newJob("count margins");
    job.setMapperClass(MarginCountMapper.class);
    Tally tally = new CountJob(runner, plan.select(columns), positions).run(job, sky.size(), stage);
    SortedMap<Pixel, Long> rows = new TreeMap<>();
    for (int tile = 0; tile < sky.size(); tile++) {
      rows.put(sky.pixel(tile), tally.rows(tile));
    }
    return new PixelCounts(rows);
  }

  private List<StagedPartition> write(
      ScanPlan plan, PixelCounts pixels, WriteOptions options, Stage stage) throws IOException {
    Job job = newJob("write margins");
    Configuration conf = job.getConfiguration();
    Path folder = new Path(JobRunner.scratch(conf), "output");
    FileInput input = new FileInput(runner, plan, plan.schema());
    List<TupleSplit> splits = input.splits(SplitSizes.forShuffle(input.bytes(), conf));
    input.install(job, splits, JobRunner.scratch(conf));
    BatchingInputFormat.wrap(job);
    Positions.store(positions, conf);

    KeyRanges ranges =
        pixels.ranges(new PartitionJob<>(runner, input, options).wantedReducers(pixels.total()));
    MarginMapper.store(ranges, conf);
    job.setMapperClass(MarginMapper.class);
    long bytes = pixels.total() * plan.schema().size() * Long.BYTES;
    BlockShuffle.install(job, ranges.reducers(), ranges.count(), splits.size(), bytes);

    PartitionJob.pagesOf(options)
        .withSteering(PixelRows.steering(0))
        .withIndex(catalog.order())
        .forSchema(plan.schema())
        .store(conf);
    conf.setBoolean(PartitionReducer.FILE_PER_RANGE, true);
    job.setReducerClass(PartitionReducer.class);
    job.setOutputFormatClass(TupleParquetOutputFormat.class);
    DatasetCommitter.stageOnly(job, folder);
    runner.run(job, stage);
    return DatasetCommitter.staged(conf, folder);
  }

  private Job newJob(String name) throws IOException {
    Job job = runner.newJob(name);
    MarginFinder.store(sky, arcseconds, job.getConfiguration());
    return job;
  }
}
