package dev.inlay.sky;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.internal.fs.Store;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.run.Options;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.output.WriteMode;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Turns any input with positions into a HATS catalog: a Parquet file for each HEALPix pixel, sorted
 * by {@code _healpix_29}. The catalog appears whole or not at all.
 *
 * <pre>{@code
 * Input stars = Input.of(new Path("stars.fits"));
 * SkyOptions sky = SkyOptions.of("ra", "dec").withMargin(10);
 * SkyJob.of(stars, new Path("stars"), sky, WriteOptions.defaults()).run(conf);
 * }</pre>
 */
public final class SkyJob {
  private final Input input;
  private final Path output;
  private final SkyOptions sky;
  private final WriteOptions options;

  private SkyJob(Input input, Path output, SkyOptions sky, WriteOptions options) {
    this.input = input;
    this.output = output;
    this.sky = sky;
    this.options = options;
  }

  /**
   * Describes a job. Nothing is read before {@link #run}.
   *
   * @param options its index orders rows of one {@code _healpix_29}, and its row limit is 1,000,000
   *     unless either limit is set. A catalog cannot be appended to.
   */
  public static SkyJob of(Input input, Path output, SkyOptions sky, WriteOptions options) {
    Options.requireNoLoad(options);
    if (!options.partitionBy().isEmpty() || options.overwritePartitions()) {
      throw new UsageException(
          "A catalog is partitioned by pixel, so it does not take WriteOptions.withPartitionBy().");
    }
    if (sky.minOrder() > sky.maxOrder()) {
      throw new UsageException(
          "SkyOptions.withMinOrder() %d is above SkyOptions.withMaxOrder() %d."
              .formatted(sky.minOrder(), sky.maxOrder()));
    }
    if (options.mode() == WriteMode.APPEND) {
      throw new UsageException(
          "A catalog does not take WriteMode.APPEND. Import it again with the new rows.");
    }
    if (sky.marginArcseconds() > 0 && sky.catalogType() == CatalogType.MAP) {
      throw new UsageException(
          "Only a catalog of objects or sources takes SkyOptions.withMargin().");
    }
    return new SkyJob(input, output, sky, options);
  }

  /** Runs the job in silence. */
  public JobResult run(Configuration conf) throws IOException {
    return run(conf, JobListener.SILENT);
  }

  /**
   * Runs the job where the configuration says: on the local runner, or on a cluster. Interrupting
   * the thread stops it and cleans up. The result's figures leave margins and indexes out.
   *
   * @throws UsageException if the options do not fit the input
   * @throws DataException if the input is bad, or a pixel of the finest order is too full
   */
  public JobResult run(Configuration settings, JobListener listener) throws IOException {
    return TableWrite.run(
        settings,
        output,
        options,
        listener,
        write -> {
          String name = Store.qualify(output, write.conf()).getName();
          return new CatalogBuild(write, sky, options, name).stage(input);
        });
  }
}
