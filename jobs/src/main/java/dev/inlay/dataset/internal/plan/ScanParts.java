package dev.inlay.dataset.internal.plan;

import dev.inlay.dataset.internal.rows.Blob;
import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.dataset.internal.rows.Scanned;
import dev.inlay.dataset.internal.rows.Sequence;
import dev.inlay.index.Key;
import dev.inlay.input.internal.listing.ListedFile;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The two ways in which a scan becomes partitions. */
public final class ScanParts {
  private static final long LEAST_WINDOW_BYTES = 256 << 10;
  private static final int MOST_TILES = 4096;
  private static final int TILES_PER_WINDOW = 16;

  private ScanParts() {}

  /**
   * One partition for each file, with the size and bounds that its table knows. No row may be bad.
   */
  public static Partitioning byFile(ScanPlan scan) throws IOException {
    Schema schema = scan.schema();
    List<String> index = scan.indexColumns();
    Blob readers = new Blob(scan.strict().readers().encode());
    boolean everyRow = !scan.isFiltered();
    List<Part> parts = new ArrayList<>();
    for (ListedFile listed : scan.listedFiles()) {
      Partition facts = listed.facts();
      Long checksum =
          facts != null && everyRow && scan.readsTableAsStored() ? facts.crc32c() : null;
      RowSource rows =
          new Scanned(
              schema, readers, TupleSplit.of(listed.file()), null, checksum, /* needsJob= */ false);
      Part part =
          facts == null
              ? Part.unindexed(rows)
              : index.isEmpty()
                  ? new Part(rows, facts.rows(), Key.of(), Key.of(), true)
                  : Part.of(rows, facts).withBounds(key -> key.prefix(index.size()));
      parts.add(everyRow ? part : part.withUnknownSize());
    }
    return new Partitioning(schema, index, parts);
  }

  /** Partitions of about this size, of which nothing is known. */
  public static Partitioning bySize(ScanPlan scan, long bytes) throws IOException {
    Schema schema = scan.schema();
    long tileBytes = Math.max(LEAST_WINDOW_BYTES, scan.bytes() / MOST_TILES);
    List<TupleSplit> tiles = scan.bytes() <= bytes / 4 ? List.of() : scan.splits(tileBytes);
    Blob readers = new Blob(scan.readers().encode());
    Blob samplers = new Blob(scan.forSampling().readers().encode());

    List<Part> parts = new ArrayList<>();
    int tile = 0;
    long untiled = 0;
    for (TupleSplit split : scan.splits(bytes)) {
      List<RowSource> windows = new ArrayList<>();
      for (untiled += split.getLength(); untiled > 0 && tile < tiles.size(); tile++) {
        untiled -= tiles.get(tile).getLength();
        if (tile % TILES_PER_WINDOW == 0) {
          windows.add(
              new Scanned(schema, samplers, tiles.get(tile), null, null, /* needsJob= */ true));
        }
      }
      RowSource sample = windows.isEmpty() ? null : new Sequence(schema, windows);
      parts.add(
          Part.unindexed(new Scanned(schema, readers, split, sample, null, /* needsJob= */ true)));
    }
    return new Partitioning(schema, List.of(), parts);
  }
}
