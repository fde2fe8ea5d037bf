package dev.inlay.dataset.internal.run;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.internal.plan.Partitioning;
import dev.inlay.dataset.internal.plan.ScanParts;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.job.internal.partition.StagedDataset;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The files that a job has written. */
record Staged(Schema schema, List<String> index, List<StagedPartition> files) {
  long total(Function<Partition, @Nullable Long> fact) {
    return files.stream().mapToLong(file -> requireNonNull(fact.apply(file.partition()))).sum();
  }

  Partitioning layout(Configuration conf) throws IOException {
    return ScanParts.byFile(StagedDataset.scan(files, schema, index, conf));
  }
}
