package dev.inlay.sky;

import dev.inlay.error.UsageException;
import dev.inlay.sky.internal.geometry.Healpix;

/**
 * A circle on the sky, its edge included.
 *
 * @param ra the centre's right ascension in degrees
 * @param dec the centre's declination in degrees
 * @param radiusArcseconds not negative
 */
public record Cone(double ra, double dec, double radiusArcseconds) {
  /** Refuses a centre that is not on the sky, and a negative radius. */
  public Cone {
    if (!Healpix.isRightAscension(ra) || !Healpix.isDeclination(dec)) {
      throw new UsageException(
          "A cone's centre is a right ascension and a declination from -90 to 90, in degrees, not "
              + (ra + ", " + dec + "."));
    }
    if (Double.isNaN(radiusArcseconds) || radiusArcseconds < 0) {
      throw new UsageException("A cone's radius cannot be " + radiusArcseconds + " arcseconds.");
    }
  }
}
