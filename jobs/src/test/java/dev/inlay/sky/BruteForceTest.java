package dev.inlay.sky;

import static dev.inlay.sky.Fixtures.SKY;
import static dev.inlay.sky.Fixtures.atMost;
import static dev.inlay.sky.Fixtures.csv;
import static dev.inlay.sky.Fixtures.longs;
import static dev.inlay.sky.Fixtures.path;
import static dev.inlay.sky.Fixtures.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Holds cones and margins to a search of every row. */
public class BruteForceTest {
  @ClassRule public static final TemporaryFolder TEMPORARY = new TemporaryFolder();

  private static final double MARGIN_DEGREES = 0.05;
  private static final List<Star> STARS = Star.inHardPlaces(200, 0.5);
  private static final Configuration CONF = new Configuration();

  private static Path collection() {
    return path(TEMPORARY.getRoot(), "Q1, 50% [final] é/out {1}");
  }

  @BeforeClass
  public static void importStars() throws IOException {
    CONF.set("inlay.threads", "2");
    CONF.set("inlay.sort.reducer-bytes", "4k");
    SkyOptions sky = SKY.withMaxOrder(14).withMargin(MARGIN_DEGREES * 3600);
    SkyJob.of(csv(TEMPORARY.getRoot(), STARS), collection(), sky, atMost(60)).run(CONF);
  }

  @Test
  public void conesFindExactlyTheRowsWithinThem() throws IOException {
    Catalog catalog = Catalog.open(CONF, collection());
    List<Cone> cones =
        new ArrayList<>(List.of(new Cone(10, 10, 180 * 3600), new Cone(-0.1, 0, 900)));
    for (int i = 0; i < STARS.size(); i += 50) {
      cones.add(new Cone(STARS.get(i).ra(), STARS.get(i).dec(), i % 1300));
    }
    for (Cone cone : cones) {
      Star centre = new Star(0, cone.ra(), cone.dec());
      List<Long> expected =
          STARS.stream()
              .filter(star -> star.degreesTo(centre) * 3600 <= cone.radiusArcseconds())
              .sorted(Comparator.comparingLong(Star::index))
              .map(Star::id)
              .toList();
      List<Long> found = new ArrayList<>();
      try (ConeReader reader = catalog.search(cone, List.of("id"))) {
        for (Tuple row = reader.next(); row != null; row = reader.next()) {
          found.add(row.getLong(0));
        }
      }
      assertThat(found).as("%s", cone).isNotEmpty().isEqualTo(expected);
    }
    assertThat(catalog.pixels(new Cone(0, 90, 1))).hasSize(4);
    assertThat(catalog.pixels(new Cone(200, 10, 3600))).isEmpty();
  }

  @Test
  public void aPixelAndItsMarginHoldEveryRowNearAnyPointInIt() throws IOException {
    Map<Pixel, List<Long>> reachable = idsByPixel("catalog");
    idsByPixel("margin")
        .forEach(
            (pixel, ids) -> reachable.computeIfAbsent(pixel, p -> new ArrayList<>()).addAll(ids));
    for (Star star : STARS) {
      for (int bearing = 0; bearing < 360; bearing += 15) {
        long probe =
            star.moved(MARGIN_DEGREES * (bearing % 2 == 0 ? 0.9999 : 0.5), bearing).index();
        long copies =
            reachable.entrySet().stream()
                .filter(pixel -> pixel.getKey().contains(probe))
                .mapToLong(pixel -> Collections.frequency(pixel.getValue(), star.id()))
                .sum();
        assertThat(copies).as("%s at %s", star, bearing).isOne();
      }
    }
  }

  @Test
  public void aMarginHoldsNoOtherRow() throws IOException {
    Map<Pixel, List<Long>> margins = idsByPixel("margin");
    assertThat(margins).isNotEmpty();
    margins.forEach(
        (pixel, ids) -> {
          List<Star> stars = ids.stream().map(id -> STARS.get(id.intValue())).toList();
          assertThat(stars)
              .isSortedAccordingTo(Comparator.comparingLong(Star::index))
              .noneMatch(star -> pixel.contains(star.index()))
              .allMatch(star -> reaches(star, pixel));
        });
  }

  private static boolean reaches(Star star, Pixel pixel) {
    double reach = 1.02 * MARGIN_DEGREES;
    double[] centre = new double[2];
    Healpix.centre(pixel.order(), pixel.number(), centre);
    // A pixel lies wholly within the circle, or else crosses it.
    return star.degreesTo(new Star(0, Math.toDegrees(centre[0]), Math.toDegrees(centre[1]))) < reach
        || IntStream.range(0, 720)
            .mapToObj(i -> star.moved(reach, i / 2.0))
            .anyMatch(probe -> pixel.contains(probe.index()));
  }

  private static Map<Pixel, List<Long>> idsByPixel(String name) throws IOException {
    Path folder = new Path(collection(), name);
    Map<Pixel, List<Long>> ids = new HashMap<>();
    for (Pixel pixel : Catalog.open(CONF, folder).pixels()) {
      String file =
          "dataset/Norder=%d/Dir=%d/Npix=%d.parquet"
              .formatted(pixel.order(), pixel.number() - pixel.number() % 10_000, pixel.number());
      ids.put(pixel, new ArrayList<>(longs(rows(new Path(folder, file), CONF), "id")));
    }
    return ids;
  }
}
