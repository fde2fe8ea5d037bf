package dev.inlay.sky;

import dev.inlay.sky.internal.geometry.Healpix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** A position, with geometry by vectors, which the product does not use. */
public record Star(long id, double ra, double dec) {
  /** Clouds at both poles, across the wrap, and where three and four faces meet. */
  static List<Star> inHardPlaces(int each, double degrees) {
    SplittableRandom random = new SplittableRandom(7);
    List<Star> stars = new ArrayList<>();
    double[][] places = {{0, 90}, {0, -90}, {0, 0}, {0, -60}, {90, 41.81}, {45, 0}};
    for (double[] place : places) {
      for (int i = 0; i < each; i++) {
        Star centre = new Star(stars.size(), place[0], place[1]);
        stars.add(
            i == 0 ? centre : centre.moved(random.nextDouble(degrees), random.nextDouble(360)));
      }
    }
    return stars;
  }

  public long index() {
    return Healpix.index(ra, dec);
  }

  public double degreesTo(Star other) {
    double[] from = vector(ra, dec);
    double[] to = vector(other.ra, other.dec);
    double chord = Math.hypot(from[0] - to[0], Math.hypot(from[1] - to[1], from[2] - to[2]));
    return Math.toDegrees(2 * Math.asin(Math.min(1, chord / 2)));
  }

  public Star moved(double degrees, double bearing) {
    double[] here = vector(ra, dec);
    double[] north = vector(ra, dec + 90);
    double[] east = vector(ra + 90, 0);
    double[] step = vector(bearing, 90 - degrees);
    double[] to = new double[3];
    Arrays.setAll(to, i -> north[i] * step[0] + east[i] * step[1] + here[i] * step[2]);
    return new Star(
        id,
        (Math.toDegrees(Math.atan2(to[1], to[0])) + 360) % 360,
        Math.toDegrees(Math.atan2(to[2], Math.hypot(to[0], to[1]))));
  }

  private static double[] vector(double ra, double dec) {
    double longitude = Math.toRadians(ra);
    double latitude = Math.toRadians(dec);
    return new double[] {
      Math.cos(latitude) * Math.cos(longitude),
      Math.cos(latitude) * Math.sin(longitude),
      Math.sin(latitude)
    };
  }
}
