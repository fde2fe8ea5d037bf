package dev.inlay.job.internal.partition;

import static dev.inlay.output.parquet.internal.FileCutter.ceilingOf;

import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.job.internal.cluster.Capacity;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import org.apache.hadoop.conf.Configuration;

/** How many ranges, reducers and stages an input is worth. */
final class Sizing {
  /**
   * About how many bytes of rows are sorted at once. The default stays in the processor's cache.
   */
  private static final String RANGE_BYTES = "inlay.sort.range-bytes";

  /** The least bytes of rows that are worth a reducer. */
  private static final String REDUCER_BYTES = "inlay.sort.reducer-bytes";

  /** A larger input is read in batches of about this size, which a resumed run can reuse. */
  private static final String STAGE_BYTES = "inlay.resume.batch-bytes";

  /** A task has a file of each batch open at once. */
  private static final int MOST_STAGES = 64;

  /** With more, unless reducers are more still, a mapper's blocks would be too small. */
  private static final int MOST_RANGES = 2048;

  private static final int MOST_REDUCERS = 10_000;
  private static final int NUMBER_BYTES = 8;
  private static final int TEXT_BYTES = 12;

  private final long storedBytes;
  private final int stages;
  private final long rangeBytes;
  private final long reducerBytes;
  private final int mostReducers;
  private final boolean fitsCluster;
  private final Configuration conf;
  private final long typicalRowBytes;

  Sizing(Configuration conf, Schema schema, long storedBytes) {
    this.storedBytes = storedBytes;
    boolean local = LocalRunner.isLocal(conf);
    rangeBytes = Math.max(1, ByteSizes.parse(conf.get(RANGE_BYTES, "4m")));
    reducerBytes = Math.max(1, ByteSizes.parse(conf.get(REDUCER_BYTES, local ? "8m" : "128m")));
    long stageBytes = Math.max(1, ByteSizes.parse(conf.get(STAGE_BYTES, local ? "16g" : "512g")));
    stages = (int) Math.max(1, Math.min(MOST_STAGES, ceilingOf(storedBytes, stageBytes)));
    mostReducers = local ? LocalRunner.threads(conf) * stages : MOST_REDUCERS;
    fitsCluster = !local && conf.get(REDUCER_BYTES) == null;
    this.conf = conf;
    typicalRowBytes =
        schema.columns().stream()
            .mapToLong(c -> c.type().storage() == Storage.BYTES ? TEXT_BYTES : NUMBER_BYTES)
            .sum();
  }

  /** Stored bytes may be compressed many times over, so only a very small input is not. */
  boolean isWorthSampling() {
    return storedBytes > rangeBytes / 4;
  }

  /** A guess at the size of the rows once they are encoded; their number may be 0 for unknown. */
  long rowBytes(long rows) {
    return Math.max(storedBytes, rows * typicalRowBytes);
  }

  /** How many batches the input is read in. One batch is one job, with nothing kept. */
  int stages() {
    return stages;
  }

  int reducers(long rows) {
    long bytes = rowBytes(rows);
    long wanted =
        fitsCluster ? Capacity.tasksFor(bytes, reducerBytes, conf) : ceilingOf(bytes, reducerBytes);
    return (int) Math.max(1, Math.min(mostReducers, wanted));
  }

  int ranges(long rows) {
    return (int) Math.max(reducers(rows) - 1, Math.min(MOST_RANGES, rowBytes(rows) / rangeBytes));
  }
}
