package dev.inlay.input.avro.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Varints;
import org.jspecify.annotations.Nullable;

/** A checked position in the uncompressed bytes of one block. */
final class Block {
  private byte[] bytes = {};
  private int position;
  private int limit;
  private long allowance;
  private @Nullable String fault;

  static DataException damaged(String detail) {
    return new DataException("The Avro file is damaged: " + detail + ".");
  }

  void reset(ByteSink content) {
    bytes = content.array();
    position = 0;
    limit = content.size();
  }

  /** Starts a record whose wanted values may take this many bytes. */
  void startRecord(int maxRecordSize) {
    allowance = maxRecordSize;
    fault = null;
  }

  /** Counts values against the limit. If they pass it, the record is bad and they are skipped. */
  boolean allows(long count, int bytesEach) {
    if (count > allowance / bytesEach) {
      reject(
          "the record is too large. Raise InputBuilder.maxRecordSize(), or use InputBuilder.columns().");
      return false;
    }
    allowance -= count * bytesEach;
    return true;
  }

  /** Marks the record as bad. Decoding goes on, to find where the next one starts. */
  void reject(String reason) {
    if (fault == null) {
      fault = reason;
    }
  }

  @Nullable String fault() {
    return fault;
  }

  byte[] bytes() {
    return bytes;
  }

  int position() {
    return position;
  }

  int remaining() {
    return limit - position;
  }

  /** Moves past bytes, and returns where they start. */
  int take(long count) throws DataException {
    if (count < 0 || count > remaining()) {
      throw damaged("a value runs past the end of its block");
    }
    int start = position;
    position += (int) count;
    return start;
  }

  long nextLong() throws DataException {
    long unsigned = 0;
    for (int shift = 0; shift < Long.SIZE && position < limit; shift += 7) {
      long next = bytes[position++];
      unsigned |= (next & 0x7F) << shift;
      if (next >= 0) {
        return Varints.unzigzag(unsigned);
      }
    }
    throw damaged("a number has no end");
  }

  /** The branch of a union or the symbol of an enum. */
  int nextChoice(int choices) throws DataException {
    long choice = nextLong();
    if (choice < 0 || choice >= choices) {
      throw damaged("a union or enum of " + choices + " has no choice " + choice);
    }
    return (int) choice;
  }

  /** The number of items in the next run of an array or map; 0 after the last. */
  long nextItemCount() throws DataException {
    long count = nextLong();
    if (count < 0) {
      // The run's size in bytes follows a negated count.
      nextLong();
    }
    if (count == Long.MIN_VALUE) {
      throw damaged("an array has no valid length");
    }
    return Math.abs(count);
  }
}
