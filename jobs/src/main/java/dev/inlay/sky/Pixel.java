package dev.inlay.sky;

import dev.inlay.error.UsageException;
import dev.inlay.sky.internal.geometry.Healpix;

/**
 * A HEALPix pixel in the nested scheme. Pixels sort by where they start in {@code _healpix_29}.
 *
 * @param order from 0 to 29; the sky has 12 × 4<sup>order</sup> pixels
 * @param number from 0
 */
public record Pixel(int order, long number) implements Comparable<Pixel> {
  /** Refuses an order or a number that no pixel has. */
  public Pixel {
    if (order < 0 || order > Healpix.FINEST || number < 0 || number >= Healpix.pixels(order)) {
      throw new UsageException("There is no pixel " + number + " of order " + order + ".");
    }
  }

  /** The pixel of an order that holds a value of {@code _healpix_29}. */
  public static Pixel holding(long index, int order) {
    return new Pixel(order, index >> Healpix.shift(order));
  }

  /** The least value of {@code _healpix_29} in this pixel. */
  public long start() {
    return number << Healpix.shift(order);
  }

  /** One more than the greatest value of {@code _healpix_29} in this pixel. */
  public long end() {
    return (number + 1) << Healpix.shift(order);
  }

  /** Whether a value of {@code _healpix_29} is in this pixel. */
  public boolean contains(long index) {
    return index >> Healpix.shift(order) == number;
  }

  /** One of this pixel's quarters, from 0 to 3. */
  public Pixel child(int quarter) {
    return new Pixel(order + 1, 4 * number + quarter);
  }

  @Override
  public int compareTo(Pixel other) {
    int byStart = Long.compare(start(), other.start());
    return byStart != 0 ? byStart : Integer.compare(order, other.order);
  }

  @Override
  public String toString() {
    return "Norder=" + order + " Npix=" + number;
  }
}
