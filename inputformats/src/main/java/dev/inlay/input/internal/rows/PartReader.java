package dev.inlay.input.internal.rows;

import dev.inlay.input.internal.reader.BulkRows;
import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.internal.reader.ForwardingReader;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.RowReader;
import dev.inlay.internal.batch.BatchReader;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.fs.Pulse;
import dev.inlay.internal.memory.HeapShortage;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A format's reader, with the predicate and the job's check applied and its failures located. */
public final class PartReader extends ForwardingReader implements BatchReader {
  /** Few bytes can hold very many records that the filter or the policy passes over. */
  private static final int RECORDS_BETWEEN_BEATS = 1 << 10;

  /** Bad records often come together, and each would waste the decoding of a batch. */
  private static final int SINGLE_RECORDS_AFTER_A_FAULT = 256;

  private final FilePart part;
  private final @Nullable BulkRows bulk;

  /** Null if the format's rows are the caller's. */
  private final @Nullable RowWork work;

  private final @Nullable RowCheck check;
  private final FileCheck unchanged;
  private long records;
  private long singleUntil;
  private boolean hadReject;

  PartReader(
      FilePart part,
      RowReader source,
      @Nullable RowWork work,
      @Nullable RowCheck check,
      FileCheck unchanged) {
    super(source);
    this.part = part;
    this.work = work;
    // A check is meant for finished rows, and could not leave a bad one's record unread.
    bulk = source instanceof BulkRows rows && (check == null || work == null) ? rows : null;
    this.check = check;
    this.unchanged = unchanged;
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    try {
      if (!(work == null ? nextRecord(row) : nextPassing(work, row))) {
        return false;
      }
      if (check != null) {
        check.check(row);
      }
      return true;
    } catch (BadRecordException e) {
      singleUntil = records + SINGLE_RECORDS_AFTER_A_FAULT;
      throw e;
    }
  }

  @Override
  public int read(ColumnVector[] columns, int at, int most) throws IOException {
    if (bulk == null || records < singleUntil) {
      return 0;
    }
    try {
      return work == null
          ? readChecked(bulk, columns, at, most)
          : readWorked(bulk, work, columns, at, most);
    } catch (HeapShortage e) {
      throw e.in(part.file());
    } catch (IOException | RuntimeException e) {
      throw FileErrors.named(part.file(), e);
    }
  }

  private int readWorked(BulkRows rows, RowWork steps, ColumnVector[] columns, int at, int most)
      throws IOException {
    RowWork.Progress done;
    do {
      Pulse.beat();
      done = steps.finishMany(rows, columns, at, most);
      records += done.records();
    } while (done.rows() == 0 && done.records() > 0);
    return done.rows();
  }

  private int readChecked(BulkRows rows, ColumnVector[] columns, int at, int most)
      throws IOException {
    Pulse.beat();
    int peeked = rows.peek(columns, at, most);
    int good = check == null ? peeked : check.countGood(columns, at, peeked);
    if (good < peeked) {
      ColumnVector.forget(columns, at + good, at + peeked);
    }
    if (good > 0) {
      rows.skip(good);
      records += good;
    }
    return good;
  }

  private boolean nextRecord(Tuple row) throws IOException {
    if ((records & (RECORDS_BETWEEN_BEATS - 1)) == 0) {
      Pulse.beat();
    }
    try {
      if (!source.next(row)) {
        unchanged.requireAtEnd();
        return false;
      }
      records++;
      return true;
    } catch (BadRecordException e) {
      records++;
      throw e;
    } catch (HeapShortage e) {
      throw e.in(part.file());
    } catch (IOException | RuntimeException e) {
      throw FileErrors.named(part.file(), e);
    }
  }

  private boolean nextPassing(RowWork steps, Tuple row) throws IOException {
    while (nextRecord(steps.source())) {
      if (steps.finish(row)) {
        return true;
      }
    }
    return false;
  }

  /** Passes over the first records, good or bad, using {@code row} as scratch space. */
  public void skip(long count, Tuple row) throws IOException {
    for (boolean more = true; more && records < count; ) {
      try {
        more = nextRecord(work == null ? row : work.source());
      } catch (BadRecordException judgedBefore) {
        more = true;
      }
    }
  }

  /** The records so far: good, bad and filtered out. */
  public long records() {
    return records;
  }

  /** Those of the {@link #records} that a condition dropped, less any that were skipped. */
  public long filtered() {
    return work == null ? 0 : work.filtered();
  }

  public long valuesCut() {
    return work == null ? 0 : work.valuesCut();
  }

  /** True at the first call only. */
  public boolean isFirstReject() {
    boolean first = !hadReject;
    hadReject = true;
    return first;
  }

  public InputFile file() {
    return part.file();
  }

  /** A sentence that gives the file, the place and the fault. */
  public String locate(BadRecordException fault) throws IOException {
    String place = location();
    if (place.isEmpty()) {
      place = "record " + records + (part.start() == 0 ? "" : " after byte " + part.start());
    }
    String message = String.valueOf(fault.getMessage());
    return part.file() + ", " + place + ": " + message + (message.matches("(?s).*[.?]") ? "" : ".");
  }

  @Override
  public String location() throws IOException {
    return FileErrors.naming(part.file(), source::location);
  }

  @Override
  public void close() throws IOException {
    try {
      source.close();
    } catch (IOException | RuntimeException e) {
      throw FileErrors.named(part.file(), e);
    }
  }
}
