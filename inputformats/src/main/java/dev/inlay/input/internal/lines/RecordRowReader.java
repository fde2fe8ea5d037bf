package dev.inlay.input.internal.lines;

import dev.inlay.input.spi.RowReader;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Rows that are made of a part's records, which say where each came from. */
public abstract class RecordRowReader implements RowReader {
  protected final PartScanner records;

  protected RecordRowReader(PartScanner records) {
    this.records = records;
  }

  public PartScanner records() {
    return records;
  }

  @Override
  public float progress() {
    return records.progress();
  }

  @Override
  public String location() throws IOException {
    return records.location(records.mark());
  }

  @Override
  public long recordOffset() {
    try {
      return records.recordOffset();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String recordText() {
    return records.recordText();
  }

  @Override
  public byte[] recordBytes() throws IOException {
    return records.recordBytes();
  }

  @Override
  public byte[] headBytes() throws IOException {
    return records.headBytes();
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
