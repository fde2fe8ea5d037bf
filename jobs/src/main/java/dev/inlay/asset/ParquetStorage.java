package dev.inlay.asset;

import dev.inlay.dataset.Dataset;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.output.WriteMode;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** An asset as a dataset, which knows its own columns and index. */
final class ParquetStorage implements AssetStorage {
  @Override
  public JobResult save(Configuration conf, Dataset rows, Path folder, JobListener listener)
      throws IOException {
    return rows.withListener(listener)
        .save(folder, WriteOptions.defaults().withMode(WriteMode.OVERWRITE));
  }

  @Override
  public Dataset load(Configuration conf, Path folder, Schema columns, List<String> index)
      throws IOException {
    return Dataset.open(conf, folder);
  }

  @Override
  public String version() {
    return "parquet";
  }
}
