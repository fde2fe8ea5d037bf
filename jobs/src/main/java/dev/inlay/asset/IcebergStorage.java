package dev.inlay.asset;

import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.Table;
import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.internal.table.ManagedTable;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.load.Iceberg;
import dev.inlay.job.internal.load.Load;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Scratch;
import dev.inlay.output.WriteMode;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** An asset as an Iceberg table. Each build defines it anew, and earlier snapshots stay. */
final class IcebergStorage implements AssetStorage {
  @Override
  public JobResult save(Configuration conf, Dataset rows, Path folder, JobListener listener)
      throws IOException {
    try (Scratch scratch = new Scratch(JobRunner.prepare(conf))) {
      Path computed = new Path(scratch.folder(), "rows");
      JobResult result =
          rows.withListener(listener)
              .save(computed, WriteOptions.defaults().withCompression("snappy"));
      WriteOptions options =
          WriteOptions.defaults().withMode(WriteMode.OVERWRITE).withIndex(rows.indexColumns());
      JobResult stored =
          Iceberg.with(
              (service, settings) -> service.inFolder(folder, settings),
              conf,
              table -> {
                table.redefine();
                return new Load(Input.of(computed), table, options).run(conf, folder, listener);
              });
      return new JobResult(
          result.rowsRead(),
          stored.rowsWritten(),
          result.rowsRejected(),
          result.rowsSkipped(),
          stored.files(),
          result.bytesRead(),
          stored.bytesWritten(),
          result.elapsed().plus(stored.elapsed()));
    }
  }

  @Override
  public Dataset load(Configuration conf, Path folder, Schema columns, List<String> index)
      throws IOException {
    List<Path> files =
        Iceberg.with(
            (service, settings) -> service.inFolder(folder, settings),
            conf,
            ManagedTable::dataFiles);
    if (files.isEmpty()) {
      return Dataset.of(conf, Table.builder(columns).build(), index.toArray(String[]::new));
    }
    Input live = Input.builder(files.toArray(Path[]::new)).schema(columns).build();
    return Dataset.open(conf, ScanPlan.of(live, conf).withoutWarnings())
        .withIndex(index.toArray(String[]::new));
  }

  @Override
  public String version() {
    return "iceberg";
  }
}
