package dev.inlay.sky.internal.geometry;

import dev.inlay.sky.Pixel;

/** A circle on the sky that can be moved, and the pixels that it reaches. Not thread-safe. */
public final class Disc {
  /** Edges are curved, so they are followed by ever smaller pixels, down to this much radius. */
  private static final double TOLERANCE = 1.0 / 2000;

  private final double radius;
  private final int finestOrder;
  private final double[] centre = new double[2];
  private double longitude;
  private double latitude;
  private double cosineOfLatitude = 1;

  public Disc(double radiusArcseconds) {
    radius = Math.toRadians(radiusArcseconds / 3600);
    int order = 0;
    while (order < Healpix.FINEST && Healpix.radius(order) > radius * TOLERANCE) {
      order++;
    }
    finestOrder = order;
  }

  /** In radians. */
  public double radius() {
    return radius;
  }

  /** Takes degrees. */
  public Disc moveTo(double ra, double dec) {
    longitude = Math.toRadians(ra - 360 * Math.floor(ra / 360));
    latitude = Math.toRadians(dec);
    cosineOfLatitude = Math.cos(latitude);
    return this;
  }

  /** Takes degrees. */
  public boolean contains(double ra, double dec) {
    double otherLatitude = Math.toRadians(dec);
    return Math.abs(otherLatitude - latitude) <= radius
        && distance(Math.toRadians(ra - 360 * Math.floor(ra / 360)), otherLatitude) <= radius;
  }

  /** True for every pixel that the disc reaches, and for none that it misses by 0.1% of itself. */
  public boolean touches(int order, long pixel) {
    double distance = distanceToCentre(order, pixel);
    if (distance > radius + Healpix.radius(order)) {
      return false;
    }
    if (distance <= radius || order >= finestOrder) {
      return true;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
      if (touches(order + 1, 4 * pixel + quarter)) {
        return true;
      }
    }
    return false;
  }

  /** Quicker than {@link #touches}, and true for more pixels. */
  boolean mayTouch(int order, long pixel) {
    return distanceToCentre(order, pixel) <= radius + Healpix.radius(order);
  }

  /** An index at or before every index that the disc and this pixel share. */
  public long startIn(Pixel pixel) {
    return outermost(pixel, 0, 1).start();
  }

  /** An index after every index that the disc and this pixel share. */
  public long endIn(Pixel pixel) {
    return outermost(pixel, 3, -1).end();
  }

  private Pixel outermost(Pixel pixel, int firstQuarter, int step) {
    for (int i = 0; i < 4 && pixel.order() < finestOrder; i++) {
      Pixel child = pixel.child(firstQuarter + i * step);
      if (touches(child.order(), child.number())) {
        return outermost(child, firstQuarter, step);
      }
    }
    return pixel;
  }

  private double distanceToCentre(int order, long pixel) {
    Healpix.centre(order, pixel, centre);
    return distance(centre[0], centre[1]);
  }

  /** By haversines, which keep their digits at small angles. */
  private double distance(double otherLongitude, double otherLatitude) {
    double up = Math.sin((otherLatitude - latitude) / 2);
    double across = Math.sin((otherLongitude - longitude) / 2);
    double haversine = up * up + cosineOfLatitude * Math.cos(otherLatitude) * across * across;
    return 2 * Math.asin(Math.min(1, Math.sqrt(haversine)));
  }
}
