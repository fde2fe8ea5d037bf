package dev.inlay.input.internal.reader;

import dev.inlay.input.spi.RowReader;
import java.io.IOException;

/** A reader that changes another's rows, and leaves it to say where they came from. */
public abstract class ForwardingReader implements RowReader, Doubts.Source {
  protected final RowReader source;

  protected ForwardingReader(RowReader source) {
    this.source = source;
  }

  @Override
  public void drainDoubts(Doubts into, String file) {
    if (source instanceof Doubts.Source doubting) {
      doubting.drainDoubts(into, file);
    }
  }

  @Override
  public float progress() {
    return source.progress();
  }

  @Override
  public long block() {
    return source.block();
  }

  @Override
  public String location() throws IOException {
    return source.location();
  }

  @Override
  public long recordOffset() {
    return source.recordOffset();
  }

  @Override
  public String recordText() {
    return source.recordText();
  }

  @Override
  public byte[] recordBytes() throws IOException {
    return source.recordBytes();
  }

  @Override
  public byte[] headBytes() throws IOException {
    return source.headBytes();
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
