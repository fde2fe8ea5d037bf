package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import org.apache.parquet.format.SchemaElement;

/** The PLAIN encoding, and BYTE_STREAM_SPLIT, which is the same bytes in another order. */
final class PlainDecoder implements Decoder {
  private static final int INT96_BYTES = 12;

  private final SchemaElement element;
  private final PageBytes page;
  private long booleanBit = -1;
  private long booleansLeft;

  PlainDecoder(SchemaElement element, PageBytes page) {
    this.element = element;
    this.page = page;
  }

  static PlainDecoder ofByteStreams(SchemaElement element, PageBytes page) throws DataException {
    int width = width(element);
    if (width <= 0 || page.remaining() % width != 0) {
      throw ParquetFile.damaged("a page's byte streams differ in length");
    }
    int count = page.remaining() / width;
    byte[] streams = page.array();
    byte[] plain = new byte[count * width + ByteSink.SLACK];
    for (int stream = 0; stream < width; stream++) {
      int start = page.take(count);
      for (int i = 0; i < count; i++) {
        plain[i * width + stream] = streams[start + i];
      }
    }
    return new PlainDecoder(element, new PageBytes(plain, 0, count * width));
  }

  /** The bytes of each value, or 0 if that is not one whole number. */
  static int width(SchemaElement element) {
    return switch (element.type) {
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> INT96_BYTES;
      case FIXED_LEN_BYTE_ARRAY -> element.type_length;
      case BOOLEAN, BYTE_ARRAY -> 0;
    };
  }

  @Override
  public byte[] read(long[] values, int count) throws DataException {
    byte[] array = page.array();
    int width = width(element);
    int start = page.take((long) count * width);
    switch (element.type) {
      case BOOLEAN -> readBooleans(values, count);
      case INT32, FLOAT -> {
        for (int i = 0; i < count; i++) {
          values[i] = Bytes.intLe(array, start + i * Integer.BYTES);
        }
      }
      case INT64, DOUBLE -> {
        for (int i = 0; i < count; i++) {
          values[i] = Bytes.longLe(array, start + i * Long.BYTES);
        }
      }
      case BYTE_ARRAY -> {
        for (int i = 0; i < count; i++) {
          int length = page.nextInt();
          values[i] = Slices.of(page.take(length), length);
        }
      }
      case INT96, FIXED_LEN_BYTE_ARRAY -> {
        for (int i = 0; i < count; i++) {
          values[i] = Slices.of(start + i * width, width);
        }
      }
    }
    return array;
  }

  private void readBooleans(long[] values, int count) throws DataException {
    if (booleanBit < 0) {
      booleansLeft = (long) page.remaining() * Byte.SIZE;
      booleanBit = (long) page.take(0) * Byte.SIZE;
    }
    booleansLeft -= count;
    if (booleansLeft < 0) {
      throw ParquetFile.damaged("a page ends before its values do");
    }
    for (int i = 0; i < count; i++) {
      values[i] = page.bits(booleanBit++, 1);
    }
  }
}
