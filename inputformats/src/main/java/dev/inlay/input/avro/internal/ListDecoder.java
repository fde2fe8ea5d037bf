package dev.inlay.input.avro.internal;

import dev.inlay.error.DataException;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;

/** Avro's array, or its map as a list of entries. */
record ListDecoder(Decoder item) implements Decoder {
  /** What an item costs at least in memory, though it may take no bytes in the file. */
  private static final int SLOT_BYTES = 8;

  @Override
  public void decode(Block in, Values to, int position) throws DataException {
    ValueList list = to.startList(position);
    for (long count = in.nextItemCount(); count > 0; count = in.nextItemCount()) {
      if (in.allows(count, SLOT_BYTES)) {
        for (long i = 0; i < count; i++) {
          item.decode(in, list, list.add());
        }
      } else {
        skipItems(in, count);
      }
    }
  }

  @Override
  public void skip(Block in) throws DataException {
    for (long count = in.nextItemCount(); count > 0; count = in.nextItemCount()) {
      skipItems(in, count);
    }
  }

  private void skipItems(Block in, long count) throws DataException {
    // If one item takes no bytes, none does, and any number of them may be claimed.
    int start = in.position();
    item.skip(in);
    for (long i = 1; i < count && in.position() > start; i++) {
      item.skip(in);
    }
  }
}
