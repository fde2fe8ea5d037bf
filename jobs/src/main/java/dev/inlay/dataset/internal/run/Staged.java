package dev.inlay.dataset.internal.run;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.internal.plan.Part;
import dev.inlay.dataset.internal.plan.Partitioning;
import dev.inlay.dataset.internal.rows.FileRows;
import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.index.Key;
import dev.inlay.manifest.Partition;
import dev.inlay.output.internal.StagedPartition;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The files that a job has written. */
record Staged(Schema schema, List<String> index, List<StagedPartition> files) {
  long total(Function<Partition, @Nullable Long> fact) {
    return files.stream().mapToLong(file -> requireNonNull(fact.apply(file.partition()))).sum();
  }

  Partitioning layout() {
    List<Part> parts = new ArrayList<>();
    for (StagedPartition file : files) {
      Partition facts = file.partition();
      RowSource rows =
          new FileRows(
              schema, file.path().toString(), requireNonNull(facts.bytes()), facts.crc32c());
      parts.add(
          index.isEmpty()
              ? new Part(rows, facts.rows(), Key.of(), Key.of(), true)
              : Part.of(rows, facts));
    }
    return new Partitioning(schema, index, parts);
  }
}
