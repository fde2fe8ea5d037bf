package dev.inlay.input.fits.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.util.OptionalLong;

/** The binary forms B, I, J and K. */
final class IntegerElement implements Element {
  /** What numpy puts in a masked cell, cut to the column's width. */
  private static final long NUMPY_FILL = 999_999;

  private final int width;
  private final Scaling scaling;
  private final boolean hasNull;
  private final long storedNull;
  private final boolean scaled;
  private final long shift;
  private final Type type;

  IntegerElement(int width, Header header, int field) throws DataException {
    this.width = width;
    scaling = Scaling.of(header, field);
    long half = 1L << (width * Byte.SIZE - 1);
    double otherSignZero = width == 1 ? -half : Math.abs((double) half);
    // As a double, 2^63 - 1 looks like the unsigned convention's 2^63, which no long holds.
    boolean otherSign =
        scaling.scale() == 1
            && scaling.zero() == otherSignZero
            && (width < Long.BYTES || header.integer("TZERO" + field).isEmpty());
    scaled = !otherSign && !scaling.isIdentity();
    shift = !otherSign ? 0 : width == 1 ? -half : half;
    type = scaled ? Type.DOUBLE : exactType(width, otherSign);
    OptionalLong nullValue = header.integer("TNULL" + field);
    OptionalLong shiftedNull =
        otherSign ? shiftedNull(header, "TNULL" + field, width) : OptionalLong.empty();
    hasNull = nullValue.isPresent() || shiftedNull.isPresent();
    storedNull = shiftedNull.isPresent() ? shiftedNull.getAsLong() - shift : nullValue.orElse(0);
  }

  /**
   * The standard's TNULL is a stored value, but astropy writes it with TZERO added. That shows
   * where no stored value could equal it, or where it is numpy's fill.
   */
  private static OptionalLong shiftedNull(Header header, String keyword, int width) {
    OptionalLong given = header.integer(keyword);
    if (given.isEmpty() && width == Long.BYTES) {
      try {
        return OptionalLong.of(Long.parseUnsignedLong(header.text(keyword).strip()));
      } catch (NumberFormatException e) {
        return given;
      }
    }
    long value = given.orElse(0);
    boolean shifted =
        switch (width) {
          case 1 -> value < 0;
          case 2 -> value > Short.MAX_VALUE || value == (short) NUMPY_FILL;
          case 4 -> value > Integer.MAX_VALUE || value == NUMPY_FILL;
          default -> value == NUMPY_FILL;
        };
    return shifted ? given : OptionalLong.empty();
  }

  private static Type exactType(int width, boolean otherSign) {
    return switch (width) {
      case 1 -> otherSign ? Type.BYTE : Type.UBYTE;
      case 2 -> otherSign ? Type.USHORT : Type.SHORT;
      case 4 -> otherSign ? Type.UINT : Type.INT;
      default -> otherSign ? Type.ULONG : Type.LONG;
    };
  }

  /** Whether every value is what is stored. */
  boolean isPlain() {
    return !hasNull && scaling.isIdentity();
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public long bytes(long count) {
    return Hdu.product(count, width);
  }

  static int shortAt(byte[] bytes, int at) {
    return bytes[at] << Byte.SIZE | (bytes[at + 1] & 0xFF);
  }

  @Override
  public void decode(byte[] bytes, int start, int index, int count, Values to, int position) {
    int at = start + index * width;
    long stored =
        switch (width) {
          case 1 -> bytes[at] & 0xFF;
          case 2 -> shortAt(bytes, at);
          case 4 -> Bytes.intBe(bytes, at);
          default -> Bytes.longBe(bytes, at);
        };
    if (hasNull && stored == storedNull) {
      to.setNull(position);
    } else if (scaled) {
      to.setDouble(position, scaling.apply((double) stored));
    } else {
      to.setLong(position, stored + shift);
    }
  }
}
