package com.example.spectra;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FileContent;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.RowReader;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.ValueList;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Reads the records whose first byte lies in a part. */
final class SpectraReader implements RowReader {
  private static final int HEADER_BYTES = Integer.BYTES;
  private static final int KEY_BYTES = Long.BYTES + Double.BYTES;
  private static final int MOST_SAMPLES = 1 << 20;

  private final FileContent in;
  private final int recordBytes;
  private final ByteBuffer record;
  private final double fluxScale;
  private final long end;
  private long next;

  // Where each column goes in the tuple, or -1 if it is not wanted.
  private final int id;
  private final int redshift;
  private final int flux;

  SpectraReader(FileContent in, FilePart part, Schema columns, double fluxScale)
      throws IOException {
    this.fluxScale = fluxScale;
    this.in = in;
    id = columns.find("id");
    redshift = columns.find("redshift");
    flux = columns.find("flux");
    byte[] header = new byte[HEADER_BYTES];
    in.readFully(0, header, 0, header.length);
    int samples = ByteBuffer.wrap(header).getInt();
    recordBytes = KEY_BYTES + samples * Float.BYTES;
    // An archive comes as one part, and only reading tells how long its content is.
    boolean archive = part.file().isCompressed();
    if (samples < 0
        || samples > MOST_SAMPLES
        || (!archive && (in.length() - HEADER_BYTES) % recordBytes != 0)) {
      throw new DataException("It is truncated, or is not a file of spectra.");
    }
    // The shortcut: a pass that wants only keys, as sampling does, never reads the fluxes.
    record = ByteBuffer.allocate(flux < 0 && !archive ? KEY_BYTES : recordBytes);
    next = recordsBefore(part.start());
    end = archive ? Long.MAX_VALUE : recordsBefore(part.end());
  }

  private long recordsBefore(long offset) {
    return (offset - HEADER_BYTES + recordBytes - 1) / recordBytes;
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    if (next == end) {
      return false;
    }
    // Move on before anything can be wrong with the record, so that the policy may skip it.
    next++;
    int count = in.readUpTo(recordOffset(), record.array(), 0, record.capacity());
    if (count == 0 && end == Long.MAX_VALUE) {
      return false;
    }
    if (count < record.capacity()) {
      throw FileContent.truncated("it ends inside " + location());
    }
    if (id >= 0) {
      long value = record.getLong(0);
      if (value < 0) {
        throw new BadRecordException(1, "column \"id\": " + value + " is negative.");
      }
      row.setLong(id, value);
    }
    if (redshift >= 0) {
      row.setDouble(redshift, record.getDouble(Long.BYTES));
    }
    if (flux >= 0) {
      ValueList samples = row.startList(flux);
      for (int at = KEY_BYTES; at < recordBytes; at += Float.BYTES) {
        samples.setDouble(samples.add(), (float) (record.getFloat(at) * fluxScale));
      }
    }
    return true;
  }

  @Override
  public String location() {
    return "spectrum " + next;
  }

  @Override
  public long recordOffset() {
    return HEADER_BYTES + (next - 1) * recordBytes;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
