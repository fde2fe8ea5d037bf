package dev.inlay.input.fits.internal;

import java.nio.charset.Charset;

/**
 * A column as it is stored.
 *
 * @param number its position in the table, from 1
 * @param offset its first byte in a row
 * @param width its bytes in a row
 * @param count the values in a row, unless they are in the heap
 * @param inHeap whether the row holds only the count and offset of its values
 */
record Field(
    int number, long offset, long width, Element element, Shape shape, long count, boolean inHeap) {

  /** The same field, with its element ready for one reader. */
  Field forReader(Charset charset) {
    return new Field(number, offset, width, element.forReader(charset), shape, count, inHeap);
  }
}
