package dev.inlay.input.avro.internal;

import dev.inlay.input.internal.reader.HybridCalendar;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.RowReader;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the blocks whose preceding sync marker starts in a part of a file. */
final class BlockReader implements RowReader {
  private static final int LARGEST_BLOCK = 256 << 20;

  private final Container container;
  private final FilePart part;
  private final long end;
  private final Schema schema;
  private final Decoder[] fields;

  /** Each field's position in the tuple, or -1. */
  private final int[] positions;

  private final @Nullable HybridCalendar calendar;
  private final int maxRecordSize;
  private final Block block = new Block();
  private boolean moreBlocks;
  private long blockMarker;
  private long recordsInBlock;
  private long recordsRead;

  BlockReader(
      Container container,
      FilePart part,
      AvroFormat.Layout layout,
      Schema columns,
      int maxRecordSize)
      throws IOException {
    this.container = container;
    this.part = part;
    this.maxRecordSize = maxRecordSize;
    calendar = container.calendar();
    schema = layout.schema();
    fields =
        layout.avro().getType() == org.apache.avro.Schema.Type.RECORD
            ? RecordDecoder.fieldDecoders(layout.avro(), schema)
            : new Decoder[] {Decoder.of(layout.avro(), schema.column(0).type())};
    positions = new int[fields.length];
    Arrays.fill(positions, -1);
    for (int i = 0; i < columns.size(); i++) {
      positions[schema.position(columns.column(i).name())] = i;
    }
    // A compressed file has blocks at offsets beyond its length.
    end = part.end() >= part.file().length() ? Long.MAX_VALUE : part.end();
    moreBlocks = container.findMarker(part.start(), end);
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    while (recordsRead == recordsInBlock) {
      if (!nextBlock()) {
        return false;
      }
    }
    recordsRead++;
    block.startRecord(maxRecordSize);
    int badField = -1;
    for (int i = 0; i < fields.length; i++) {
      if (positions[i] < 0) {
        fields[i].skip(block);
      } else {
        fields[i].decode(block, row, positions[i]);
        badField = badField < 0 && block.fault() != null ? i : badField;
      }
    }
    if (badField >= 0) {
      throw new BadRecordException(
          badField + 1, "column \"" + schema.column(badField).name() + "\": " + block.fault());
    }
    for (int i = 0; calendar != null && i < row.size(); i++) {
      calendar.rebase(row, i);
    }
    return true;
  }

  private boolean nextBlock() throws IOException {
    if (block.remaining() > 0) {
      throw Block.damaged("a block holds more than the " + recordsInBlock + " records it claims");
    }
    recordsRead = 0;
    recordsInBlock = 0;
    blockMarker = container.markerOffset();
    if (moreBlocks && blockMarker < end) {
      long records = container.nextBlock(block, Math.max(LARGEST_BLOCK, maxRecordSize));
      recordsInBlock = Math.max(0, records);
      moreBlocks = records >= 0;
      return moreBlocks;
    }
    return false;
  }

  @Override
  public float progress() {
    float read = (float) (blockMarker - part.start()) / Math.max(1, part.length());
    return Math.max(0, Math.min(1, read));
  }

  @Override
  public String location() {
    return recordsRead == 0
        ? ""
        : "record " + recordsRead + " after the sync marker at byte " + blockMarker;
  }

  @Override
  public void close() throws IOException {
    container.close();
  }
}
