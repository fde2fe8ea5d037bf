package dev.inlay.job.internal.load;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table that an import writes to, as it was when the import began. */
interface Destination {
  /** The columns that the rows have to take; null if the rows bring their own. */
  @Nullable Schema columns();

  /** Stages the rows. It may be called again with a revised plan. */
  TableWrite.Staged stage(ScanPlan plan) throws IOException;

  /** The scans that this write may read beside the plan. */
  default List<ScanPlan> otherScans() {
    return List.of();
  }
}
