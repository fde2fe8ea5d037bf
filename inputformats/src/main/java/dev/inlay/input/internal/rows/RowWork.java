package dev.inlay.input.internal.rows;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.reader.BulkRows;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of one file into the scan's: it computes what the predicate needs, tests the row,
 * and only then computes the rest. It serves one reader.
 */
final class RowWork {
  private final Tuple slots;
  private final Tuple read;
  private final int[] outputs;
  private final RowFilter.Test[] ranges;
  private final RowFilter.Test[] conditions;
  private final List<Formulas.Step> perFile = new ArrayList<>();
  private final List<Formulas.Step> beforeTests = new ArrayList<>();
  private final List<Formulas.Step> afterTests = new ArrayList<>();

  /** The places of the stored columns that a test or formula looks at. */
  private final int[] consulted;

  private @Nullable Batch unfiltered;
  private long filtered;
  private long valuesCut;

  /** Takes the slots that the caller wants, and those that the files fill. */
  RowWork(
      InputFile file,
      Formulas formulas,
      RowFilter filter,
      List<Integer> wanted,
      List<Integer> stored) {
    BitSet tested = formulas.withSources(filter.slots());
    BitSet used = formulas.withSources(wanted);
    used.or(tested);
    int[] places = new int[formulas.slotCount()];
    Arrays.fill(places, -1);
    int width = 0;
    for (int slot : stored) {
      places[slot] = width++;
    }
    int[] computed = used.stream().filter(slot -> !formulas.isStored(slot)).toArray();
    for (int slot : computed) {
      places[slot] = width++;
    }
    BitSet sameInFile = new BitSet();
    BitSet looked = (BitSet) tested.clone();
    for (int slot : computed) {
      Formulas.Formula formula = formulas.formula(slot);
      formula.reads().forEach(looked::set);
      sameInFile.set(slot, formula.reads().stream().allMatch(sameInFile::get));
      (sameInFile.get(slot) ? perFile : tested.get(slot) ? beforeTests : afterTests)
          .add(formula.maker().make(new Formulas.Site(file, places, width, () -> valuesCut++)));
    }
    Schema named = formulas.viewForConditions(places, width);
    slots = new Tuple(named);
    read = new Tuple(formulas.schemaOf(stored));
    outputs = wanted.stream().mapToInt(slot -> places[slot]).toArray();
    consulted = looked.stream().filter(formulas::isStored).map(slot -> places[slot]).toArray();
    ranges = filter.rangesOver(named);
    conditions = filter.conditionsOver(named);
  }

  /** The tuple that the format is to fill. */
  Tuple source() {
    return read;
  }

  long valuesCut() {
    return valuesCut;
  }

  /** The rows that a condition has dropped. */
  long filtered() {
    return filtered;
  }

  /** Makes a row of the {@link #source}, unless the predicate drops it. */
  boolean finish(Tuple row) throws BadRecordException {
    for (int place : consulted) {
      slots.copyValue(place, read, place);
    }
    try {
      if (!compute()) {
        return false;
      }
    } catch (DataException e) {
      throw new BadRecordException(1, String.valueOf(e.getMessage()));
    }
    for (int i = 0; i < outputs.length; i++) {
      row.copyValue(i, outputs[i] < read.size() ? read : slots, outputs[i]);
    }
    return true;
  }

  private boolean compute() throws DataException {
    if (!perFile.isEmpty()) {
      run(perFile);
      perFile.clear();
    }
    run(beforeTests);
    if (!RowFilter.passes(ranges, slots)) {
      return false;
    }
    if (!RowFilter.passes(conditions, slots)) {
      filtered++;
      return false;
    }
    run(afterTests);
    return true;
  }

  private void run(List<Formulas.Step> steps) throws DataException {
    for (int i = 0; i < steps.size(); i++) {
      steps.get(i).run(slots);
    }
  }

  /** What one call of {@link #finishMany} came to. */
  record Progress(int records, int rows) {}

  /** As {@link #finish}, for a reader's next rows. It stops before one on which a formula fails. */
  Progress finishMany(BulkRows source, ColumnVector[] columns, int at, int most)
      throws IOException {
    if (unfiltered == null) {
      unfiltered = new Batch(read.schema());
    }
    unfiltered.clear();
    ColumnVector[] all = unfiltered.columns();
    int peeked = unfiltered.add(source::peek, most);
    int rows = 0;
    int runStart = 0;
    int record = 0;
    for (; record < peeked; record++) {
      for (int place : consulted) {
        all[place].get(record, slots, place);
      }
      boolean passes;
      try {
        passes = compute();
      } catch (DataException metAgainOnItsOwn) {
        break;
      }
      if (passes) {
        setComputed(columns, at + rows++);
      } else {
        copyStored(all, runStart, record, columns, at + rows);
        runStart = record + 1;
      }
    }
    copyStored(all, runStart, record, columns, at + rows);
    if (record > 0) {
      source.skip(record);
    }
    return new Progress(record, rows);
  }

  private void setComputed(ColumnVector[] columns, int row) throws DataException {
    for (int i = 0; slots.size() > read.size() && i < outputs.length; i++) {
      if (outputs[i] >= read.size()) {
        columns[i].set(row, slots, outputs[i]);
      }
    }
  }

  /** Copies a run of records to the rows that end at {@code end}. */
  private void copyStored(ColumnVector[] all, int from, int to, ColumnVector[] columns, int end)
      throws DataException {
    for (int i = 0; from < to && i < outputs.length; i++) {
      if (outputs[i] < all.length) {
        columns[i].copy(end - (to - from), all[outputs[i]], from, to - from);
      }
    }
  }
}
