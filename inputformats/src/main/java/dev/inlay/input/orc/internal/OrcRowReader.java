package dev.inlay.input.orc.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.RowReader;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.memory.Claims;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;

/** The rows of the stripes that start in a part. */
final class OrcRowReader implements RowReader {
  private static final int BATCH_ROWS = 256;

  private final OrcFile file;
  private final Stripes stripes;
  private final VectorizedRowBatch batch;
  private final int[] origins;
  private long firstRow;
  private long rows;
  private long done;
  private int next;

  OrcRowReader(OrcFile file, FilePart part, Schema columns) throws IOException {
    this.file = file;
    TypeDescription root = file.reader.getSchema();
    origins = columns.names().stream().mapToInt(root.getFieldNames()::indexOf).toArray();
    boolean[] included = new boolean[root.getMaximumId() + 1];
    for (int origin : origins) {
      TypeDescription column = root.getChildren().get(origin);
      Arrays.fill(included, column.getId(), column.getMaximumId() + 1, true);
    }
    long all = 0;
    List<StripeInformation> own = new ArrayList<>();
    for (StripeInformation stripe : file.reader.getStripes()) {
      all += stripe.getNumberOfRows();
      if (stripe.getOffset() < 0
          || stripe.getLength() < 0
          || stripe.getLength() > part.file().length() - stripe.getOffset()) {
        throw new DataException("The ORC file is damaged: it refers to bytes outside itself.");
      } else if (stripe.getOffset() < part.start()) {
        firstRow += stripe.getNumberOfRows();
      } else if (stripe.getOffset() < part.end()) {
        rows += stripe.getNumberOfRows();
        own.add(stripe);
        // The library holds the stored bytes of a stripe's chosen columns.
        Claims.claim(
            Claims.Use.READING,
            stripe.getLength() * origins.length / Math.max(1, root.getChildren().size()),
            () -> "An ORC stripe of " + ByteSizes.format(stripe.getLength()));
      }
    }
    if (all != file.reader.getNumberOfRows()) {
      throw new DataException(
          "The ORC file is damaged: its stripes do not have the rows that it counts.");
    }
    batch = root.createRowBatch(BATCH_ROWS);
    stripes = new Stripes(file, own, included);
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    return OrcFile.guarded(() -> read(row));
  }

  private boolean read(Tuple row) throws IOException {
    while (next == batch.size) {
      next = 0;
      if (!stripes.next(batch)) {
        return false;
      }
    }
    done++;
    int at = next++;
    for (int i = 0; i < origins.length; i++) {
      String fault = OrcValues.copy(batch.cols[origins[i]], at, row, i);
      if (fault != null) {
        throw new BadRecordException(
            origins[i] + 1, "Column \"" + row.column(i).name() + "\" " + fault);
      }
    }
    return true;
  }

  @Override
  public float progress() {
    return done / (float) Math.max(1, rows);
  }

  @Override
  public String location() {
    return "row " + (firstRow + done);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      stripes.close();
    }
  }
}
