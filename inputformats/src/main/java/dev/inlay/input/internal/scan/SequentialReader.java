package dev.inlay.input.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.input.InputCounter;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.internal.rejects.Policy;
import dev.inlay.input.internal.rejects.Reject;
import dev.inlay.input.internal.rejects.RejectWriter;
import dev.inlay.input.internal.rows.PartReader;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads parts of a plan's files one after another in this process, revising the plan where it has
 * to.
 */
public final class SequentialReader implements Closeable {
  private static final int MOST_BAD_RECORDS_NAMED = 10;

  private final List<String> warnings;
  private final Doubts doubts = new Doubts();
  private final Policy policy;
  private final List<FilePart> parts;
  private ScanPlan plan;
  private Tuple row;
  private @Nullable PartReader part;
  private @Nullable RejectWriter rejects;
  private int fileNumber;
  private long good;
  private long bad;
  private long filtered;

  public SequentialReader(ScanPlan plan, List<FilePart> parts) {
    this.parts = parts;
    this.plan = plan;
    warnings = new ArrayList<>(plan.warnings());
    policy = Policy.of(plan.options());
    row = new Tuple(plan.schema());
  }

  public Schema schema() {
    return row.schema();
  }

  public List<String> warnings() {
    if (part != null) {
      part.drainDoubts(doubts, part.file().toString());
    }
    return Stream.concat(warnings.stream(), doubts.warnings().stream()).toList();
  }

  public long count(InputCounter counter) {
    long dropped = filtered + (part == null ? 0 : part.filtered());
    return switch (counter) {
      case READ -> good + bad + dropped;
      case FILTERED -> dropped;
      case VALUES_CUT -> 0;
      case REJECTED, SKIPPED -> counter == policy.counter() ? bad : 0;
    };
  }

  /** The position of the latest row's part. */
  public int fileNumber() {
    return fileNumber;
  }

  /** The {@link RowReader#block} of the latest row. */
  public long block() {
    return part == null ? -1 : part.block();
  }

  public @Nullable Tuple next() throws IOException {
    long done = 0;
    while (fileNumber < parts.size()) {
      try {
        if (part == null) {
          part = plan.readers().open(parts.get(fileNumber));
          part.skip(done, row);
        }
        if (part.next(row)) {
          good++;
          return row;
        }
        part.drainDoubts(doubts, part.file().toString());
        closePart();
        fileNumber++;
        done = 0;
      } catch (BadRecordException e) {
        judge(e, requireNonNull(part));
      } catch (ReplanException e) {
        done = Math.max(done, part == null ? 0 : part.records());
        closePart();
        plan = plan.revise(List.of(e));
        if (plan.schema().size() != row.schema().size()) {
          // The caller knows the columns by now, and can take other types but not another column.
          throw new DataException(String.valueOf(e.getMessage()), e);
        }
        warnings.addAll(plan.warnings());
        row = new Tuple(plan.schema());
      }
    }
    close();
    return null;
  }

  private void judge(BadRecordException fault, PartReader source) throws IOException {
    policy.tolerate(fault, source, ++bad);
    if (policy.setsAside()) {
      setAside(Reject.of(fault, source));
    }
  }

  private void setAside(Reject reject) throws IOException {
    Optional<Path> folder = plan.options().find(SharedOptions.REJECTS_DIR);
    if (folder.isPresent()) {
      if (rejects == null) {
        Path file = new Path(folder.get(), "rejects-" + UUID.randomUUID() + ".jsonl");
        rejects = new RejectWriter(file, plan.options().configuration());
      }
      rejects.write(reject);
    } else if (bad <= MOST_BAD_RECORDS_NAMED) {
      warnings.add(
          "Rejected %s, record %d: %s".formatted(reject.file(), reject.record(), reject.message()));
    }
  }

  private void closePart() throws IOException {
    PartReader open = part;
    part = null;
    if (open != null) {
      filtered += open.filtered();
      open.close();
    }
  }

  @Override
  public void close() throws IOException {
    fileNumber = parts.size();
    try (RejectWriter written = rejects) {
      rejects = null;
      closePart();
      if (written != null) {
        written.publish();
      }
    }
  }
}
