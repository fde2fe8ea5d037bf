package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.RowCursor;
import dev.inlay.dataset.internal.rows.KeyMeter;
import dev.inlay.dataset.internal.rows.ReadContext;
import dev.inlay.dataset.internal.rows.ReadRequest;
import dev.inlay.index.Key;
import dev.inlay.manifest.Partition;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads each partition's key columns, and records its facts as if of a file. */
public final class MeasureMapper extends PartMapper {
  @Override
  List<Partition> mapParts(Context task, ParquetSettings settings)
      throws IOException, InterruptedException {
    Schema schema = settings.schema();
    ReadRequest keys = ReadRequest.of(settings.index().stream().map(schema::position).toList());
    ReadContext reading = new ReadContext(task);
    List<Partition> found = new ArrayList<>();
    while (task.nextKeyValue()) {
      try (RowCursor rows = task.getCurrentKey().source().open(keys, reading)) {
        Partition facts = new KeyMeter(schema, settings.index()).measure(rows, "" + found.size());
        found.add(settings.index().isEmpty() ? unindexed(facts) : facts);
      }
    }
    return found;
  }

  private static Partition unindexed(Partition facts) {
    return new Partition(facts.file(), facts.rows(), Key.of(), Key.of(), true, null, null);
  }
}
