package dev.inlay.sky.internal.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.sky.Pixel;
import dev.inlay.sky.Star;
import java.util.SplittableRandom;
import org.junit.Test;

public class HealpixTest {
  /** The values are those of compute_spatial_index in hats 0.9. */
  @Test
  public void agreesWithHatsAtThePolesTheWrapAndTheEdges() {
    assertThat(Healpix.index(0, 90)).isEqualTo(288230376151711743L);
    assertThat(Healpix.index(123.4, 90)).isEqualTo(576460752303423487L);
    assertThat(Healpix.index(0, -90)).isEqualTo(2305843009213693952L);
    assertThat(Healpix.index(270, -90)).isEqualTo(3170534137668829184L);
    assertThat(Healpix.index(0, 0)).isEqualTo(1369094286720630784L);
    assertThat(Healpix.index(360, 0)).isEqualTo(1369094286720630784L);
    assertThat(Healpix.index(-1e-20, 0)).isEqualTo(1369094286720630784L);
    assertThat(Healpix.index(359.99999999999994, 0)).isEqualTo(1321055890695345493L);
    assertThat(Healpix.index(-10, 5)).isEqualTo(1330471070048126321L);
    assertThat(Healpix.index(370, 5)).isEqualTo(1277268106671753906L);
    assertThat(Healpix.index(45, 0)).isEqualTo(0L);
    assertThat(Healpix.index(90, 0)).isEqualTo(1657324662872342528L);
    assertThat(Healpix.index(180, 30)).isEqualTo(2013109033434611712L);
    assertThat(Healpix.index(22.5, -30)).isEqualTo(2517512191700107264L);
    assertThat(Healpix.index(90, 41.810314895778596)).isEqualTo(480383960252852906L);
    assertThat(Healpix.index(135, -41.810314895778596)).isEqualTo(2810246167479189504L);
    assertThat(Healpix.index(90, 60)).isEqualTo(499881686204350186L);
    assertThat(Healpix.index(270, -75)).isEqualTo(3208826322466415114L);
    assertThat(Healpix.index(56.75, 24.1167)).isEqualTo(32612914980186416L);
    assertThat(Healpix.index(266.41683, -29.00781)).isEqualTo(2028740913184699884L);
    assertThat(Healpix.index(10.6847, 41.269)).isEqualTo(190633880095749920L);
    assertThat(Healpix.index(37.95456, 89.26411)).isEqualTo(288201323344894175L);
  }

  @Test
  public void aPixelHoldsItsCentre() {
    SplittableRandom random = new SplittableRandom(1);
    double[] centre = new double[2];
    for (int i = 0; i < 30_000; i++) {
      int order = i % 30;
      long pixel = random.nextLong(Healpix.pixels(order));
      Healpix.centre(order, pixel, centre);
      long index = Healpix.index(Math.toDegrees(centre[0]), Math.toDegrees(centre[1]));
      assertThat(index >> Healpix.shift(order)).isEqualTo(pixel);
    }
  }

  @Test
  public void radiusAndClearanceAreSafeBounds() {
    SplittableRandom random = new SplittableRandom(2);
    double[] centre = new double[2];
    for (int i = 0; i < 100_000; i++) {
      int order = i % 20;
      // Even in declination, so that the poles get more than their share.
      Star star = new Star(0, random.nextDouble(360), random.nextDouble(-90, 90));
      Pixel pixel = Pixel.holding(star.index(), order);
      Healpix.centre(order, pixel.number(), centre);
      Star middle = new Star(0, Math.toDegrees(centre[0]), Math.toDegrees(centre[1]));
      assertThat(Math.toRadians(star.degreesTo(middle))).isLessThan(Healpix.radius(order));
      double clearance = Math.toDegrees(Healpix.clearance(star.index(), order));
      assertThat(pixel.contains(star.moved(clearance, random.nextDouble(360)).index())).isTrue();
    }
  }
}
