package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.internal.rows.ReaderFactory;
import dev.inlay.input.internal.task.SplitReader;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InputFile;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one split of a scan. All stored rows are read through this.
 *
 * @param readers the scan's {@link ReaderFactory}, encoded once for all of its splits
 * @param sample small parts of the split that stand for it in a sample; null if it is read whole
 * @param crc32c if these are all the rows of one file, as Inlay wrote them, its checksum then
 * @param needsJob whether only a job may read it: one can start again if a type widens, and counts
 *     the bad records
 */
public record Scanned(
    Schema schema,
    Blob readers,
    TupleSplit split,
    @Nullable RowSource sample,
    @Nullable Long crc32c,
    boolean needsJob)
    implements RowSource {
  @Override
  public long bytes() {
    return split.getLength();
  }

  @Override
  public long sampledBytes() {
    return sample == null ? bytes() : sample.bytes();
  }

  /** The files that the split has parts of. */
  public Stream<InputFile> files() {
    return split.parts().stream().map(FilePart::file);
  }

  @Override
  public RowCursor open(ReadRequest request, ReadContext context) throws IOException {
    if (sample != null && context.conf().getBoolean(ReadContext.SAMPLING, false)) {
      return sample.open(request, context);
    }
    ReaderFactory all = context.readers(readers);
    // Where bad records are passed over, every job has to judge the same columns to see the same
    // rows.
    boolean narrow = all.policy() == DataPolicy.STRICT && request.columns().size() < schema.size();
    List<Integer> wanted = List.copyOf(request.columns());
    ReaderFactory chosen =
        narrow ? all.select(wanted.stream().map(at -> schema.column(at).name()).toList()) : all;
    Range range = request.range();
    if (range != null && range.fits(schema)) {
      chosen = chosen.within(range.names(schema), range.keys());
    }
    Copier spread = new Copier(schema, wanted, wanted::indexOf);
    Tuple whole = narrow ? new Tuple(schema) : null;
    SplitReader reader = new SplitReader();
    reader.initialize(split, chosen, context.task());
    return new RowCursor() {
      @Override
      public @Nullable Tuple next() throws IOException {
        context.countRow();
        if (!reader.nextKeyValue()) {
          return null;
        }
        if (whole == null) {
          return reader.getCurrentKey();
        }
        spread.copy(reader.getCurrentKey(), whole);
        return whole;
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }
}
