package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.RowCursor;
import dev.inlay.dataset.internal.plan.Part;
import dev.inlay.dataset.internal.rows.ReadContext;
import dev.inlay.dataset.internal.rows.ReadRequest;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.memory.TaskMemory;
import dev.inlay.manifest.Partition;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.PartitionWriter;
import dev.inlay.output.parquet.internal.TaskFiles;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Writes one file for each partition that has rows, and a second where NaN begins in its index. */
public final class WriteMapper extends PartMapper {
  private static final int BATCH_BYTES = 128 << 10;

  @Override
  List<Partition> mapParts(Context task, ParquetSettings settings)
      throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    ReadContext reading = new ReadContext(task);
    FileCopier copier = new FileCopier(settings, task);
    KeyedRows batch = new KeyedRows(settings.schema(), settings.index());
    // In order; an empty place is for the next file that the writer made.
    List<Optional<Partition>> files = new ArrayList<>();
    try (var writer =
        new PartitionWriter(
            settings, new TaskFiles(task), /* inOrder= */ false, TaskMemory.of(conf) / 2)) {
      while (task.nextKeyValue()) {
        Part part = task.getCurrentKey();
        Optional<Partition> copy = copier.copy(part);
        if (copy.isPresent()) {
          files.add(copy);
          continue;
        }
        try (RowCursor rows = part.source().open(ReadRequest.all(settings.schema()), reading)) {
          int before = writer.fileCount();
          writeFile(rows, batch, writer);
          files.addAll(Collections.nCopies(writer.fileCount() - before, Optional.empty()));
        }
      }
      Iterator<Partition> written = writer.finish().iterator();
      return files.stream().map(file -> file.orElseGet(written::next)).toList();
    }
  }

  private static void writeFile(RowCursor rows, KeyedRows batch, PartitionWriter writer)
      throws IOException {
    Tuple row = rows.next();
    while (row != null) {
      batch.clear();
      for (; row != null && batch.byteCount() < BATCH_BYTES; row = rows.next()) {
        batch.add(row);
      }
      writer.write(batch, 0, batch.count());
    }
    writer.endFile();
  }
}
