package dev.inlay.asset;

import dev.inlay.dataset.Dataset;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** How an asset is kept in its folder, whatever computed it. */
public interface AssetStorage {
  /** A dataset of Parquet files with its index. */
  static AssetStorage parquet() {
    return new ParquetStorage();
  }

  /** An Iceberg table, sorted by its index. It needs the module {@code inlay-iceberg}. */
  static AssetStorage iceberg() {
    return new IcebergStorage();
  }

  /** {@code part-00000.csv} and so on, each with a header, and {@code _SUCCESS}. */
  static AssetStorage csv() {
    return new CsvStorage();
  }

  /**
   * Replaces what the folder holds, whole or not at all, as {@link Dataset#save} and {@link
   * ExportJob} do.
   */
  JobResult save(Configuration conf, Dataset rows, Path folder, JobListener listener)
      throws IOException;

  /**
   * Opens what was saved, in the same order. It is told the columns and index that the rows had.
   */
  Dataset load(Configuration conf, Path folder, Schema columns, List<String> index)
      throws IOException;

  /** Assets are rebuilt when this text changes. By default it is the name of the class. */
  default String version() {
    return getClass().getName();
  }
}
