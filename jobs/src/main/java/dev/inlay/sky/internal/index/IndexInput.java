package dev.inlay.sky.internal.index;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.FileInput;
import dev.inlay.job.internal.partition.JobInput;
import dev.inlay.job.internal.resume.Fingerprint;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.sample.KeyDistribution;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.geometry.Tiling;
import dev.inlay.sky.internal.rows.PixelRows;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Each value of a catalog's column with the pixel of its row, for the partition job to sort. */
public final class IndexInput implements JobInput<TupleSplit> {
  private final FileInput files;
  private final Tiling pixels;

  public IndexInput(JobRunner runner, PixelRows catalog, String column) {
    ScanPlan plan = catalog.plan().select(List.of(column, Healpix.INDEX_COLUMN));
    files =
        new FileInput(
            runner,
            plan,
            Schema.of(
                plan.schema().column(0),
                Column.of("Norder", Type.UBYTE),
                Column.of("Npix", Type.LONG)));
    pixels = catalog.pixels();
  }

  /** The column as the catalog spells it, if it can have an index. */
  public static String checked(String name, Schema catalog) {
    Column column = catalog.column(name);
    if (column.type().kind().isNested()
        || List.of(Healpix.INDEX_COLUMN, "Norder", "Npix").contains(column.name())) {
      throw new UsageException(
          "Extras.withIdIndex() cannot take \"%s\", which is nested or tells the pixel itself."
              .formatted(column.name()));
    }
    return column.name();
  }

  static Path pixelsFile(Configuration jobConf) {
    return new Path(JobRunner.scratch(jobConf), "index-pixels");
  }

  @Override
  public Schema schema() {
    return files.schema();
  }

  @Override
  public long bytes() {
    return files.bytes();
  }

  @Override
  public List<TupleSplit> splits(long targetBytes) throws IOException {
    return files.splits(targetBytes);
  }

  @Override
  public void install(Job job, List<TupleSplit> splits, Path scratch) throws IOException {
    files.install(job, splits, scratch);
    pixels.store(pixelsFile(job.getConfiguration()), job.getConfiguration());
    job.setInputFormatClass(IndexInputFormat.class);
  }

  @Override
  public KeyDistribution sample(WriteOptions options, long ranges, Stage stage) throws IOException {
    return files.sample(options, ranges, stage);
  }

  @Override
  public List<Path> rejects(Job job) {
    return List.of();
  }

  /** An index is made afresh. */
  @Override
  public boolean identify(Fingerprint fingerprint) {
    return false;
  }

  @Override
  public boolean keepsRows() {
    return true;
  }
}
