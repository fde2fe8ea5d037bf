package dev.inlay.output.parquet.internal;

import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.manifest.Partition;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes partition files one after another, and notes what the manifest will say of each. */
public final class PartitionWriter implements Closeable {
  /** Makes the files. */
  public interface Files {
    /** The name of the file with this number, from 0. */
    String name(int number);

    OutputStream create(String name) throws IOException;
  }

  final ParquetSettings settings;
  final ParquetRowWriter parquet;
  private final Files files;
  private final boolean inOrder;
  private final NanEdges nans;
  private final long memory;
  private final List<Partition> finished = new ArrayList<>();
  private @Nullable OutputStream out;
  private final KeyBounds bounds;
  private long rows;
  private long finishedRows;
  private long expectedRows;
  private long boundBytes;

  /**
   * Creates no file before the first row.
   *
   * @param inOrder whether the caller vouches that rows come in index order
   * @param memory about how many bytes the writer may hold
   */
  public PartitionWriter(ParquetSettings settings, Files files, boolean inOrder, long memory) {
    this.settings = settings;
    this.files = files;
    nans = new NanEdges(settings);
    this.inOrder = inOrder || settings.index().isEmpty();
    this.memory = memory;
    bounds = new KeyBounds(settings.schema(), settings.index());
    parquet = newRowWriter();
  }

  ParquetRowWriter newRowWriter() {
    return new ParquetRowWriter(settings, memory);
  }

  /** Says about how many rows the whole dataset gets, so that a refusal can name a heap for all. */
  public void expectInAll(long rows) {
    expectedRows = rows;
  }

  /** The rows in the open file; 0 if there is none. */
  long rowsInFile() {
    return rows;
  }

  /** Makes sure that a file is open. The caller then has to write a row to it. */
  void open() throws IOException {
    if (out == null) {
      out = files.create(files.name(finished.size()));
      parquet.startFile(out);
    }
  }

  /** See {@link NanEdges#hidingFrom}. */
  int hidingNanFrom(KeyedRows source, int from, int to) {
    return nans.hidingFrom(bounds, source, from, to);
  }

  /** The files that have been ended. */
  public int fileCount() {
    return finished.size();
  }

  /** Adds at least one row. A sorted file ends where NaN begins in the first index column. */
  public void write(KeyedRows source, int from, int to) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("The task was stopped.");
    }
    int nan = nans.leadingFrom(bounds, source, from, to);
    if (nan > from) {
      add(source, from, nan);
    }
    if (nan >= 0) {
      endFile();
    }
    add(source, Math.max(from, nan), to);
  }

  private void add(KeyedRows source, int from, int to) throws IOException {
    open();
    bounds.include(source, from, to, inOrder);
    parquet.write(source, from, to);
    rows += to - from;
  }

  /** Ends the open file, if there is one. */
  public void endFile() throws IOException {
    if (out == null) {
      return;
    }
    List<String> index = settings.indexInFolder();
    ParquetRowWriter.Written written = parquet.endFile(bounds.sorted() ? index : List.of());
    out.close();
    out = null;
    finished.add(
        new Partition(
            files.name(finished.size()),
            rows,
            bounds.lower(),
            bounds.upper(),
            bounds.sorted(),
            written.bytes(),
            written.crc32c()));
    finishedRows += rows;
    boundBytes += Footprint.ofBound(bounds.lower()) + Footprint.ofBound(bounds.upper());
    Footprint.claimBounds(
        boundBytes, finished.size(), (double) expectedRows / (double) finishedRows);
    bounds.clear();
    rows = 0;
  }

  /** Ends the open file, and returns all files in order. */
  public List<Partition> finish() throws IOException {
    endFile();
    return List.copyOf(finished);
  }

  /** Frees what the writer holds. A file that was not ended is left broken. */
  @Override
  public void close() throws IOException {
    try (parquet) {
      if (out != null) {
        out.close();
      }
    }
  }
}
