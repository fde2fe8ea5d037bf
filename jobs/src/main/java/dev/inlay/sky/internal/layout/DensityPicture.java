package dev.inlay.sky.internal.layout;

import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.geometry.Tiling;
import dev.inlay.sky.internal.plan.SkyMap;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/** Rows per square degree in Mollweide's equal-area projection, with the partitions' outlines. */
public final class DensityPicture {
  public static final String FILE = "density.png";

  private static final int MAP_WIDTH = 1200;
  private static final int MAP_HEIGHT = MAP_WIDTH / 2;
  private static final int BORDER = 64;
  private static final int TOP = 48;
  private static final int BAR_WIDTH = 600;
  private static final int BAR_TOP = TOP + MAP_HEIGHT + 24;
  private static final int HEIGHT = BAR_TOP + 76;
  private static final double SQUARE_DEGREES = 360 * 360 / Math.PI;

  /** Its cells are a little wider than a dot, so none falls between two. */
  private static final int FINEST_ORDER = 7;

  /** With fewer rows in a cell the picture shows chance, so cells grow, down to order 4. */
  private static final int ROWS_PER_CELL = 16;

  private static final int COARSEST_ORDER = 4;

  private static final int[] PLAIN_COLOURS = {0xFFFFFF, 0x222222, 0xE6E8EC, 0x8A8F99};
  private static final int INK = 1;
  private static final int EMPTY = 2;
  private static final int OUTLINE_ON_EMPTY = 3;
  private static final int[] RAMP = {0x1B1446, 0x35478C, 0x1F8A8C, 0x5CC166, 0xF8E23B};
  private static final int SHADES = 120;
  private static final int OFF_THE_MAP = -2;

  private final Canvas canvas = new Canvas(MAP_WIDTH + 2 * BORDER, HEIGHT, palette());
  private final SkyMap map;
  private final Tiling partitions;
  private final double fewest;
  private final double logRange;

  private DensityPicture(SkyMap map, Tiling partitions) {
    this.map = map;
    this.partitions = partitions;
    fewest = (double) map.filled().min().orElse(1);
    logRange = Math.log(Math.max(2, (double) map.filled().max().orElse(1) / fewest));
  }

  /** The bytes of a PNG file. */
  public static byte[] draw(SkyMap counts, Tiling partitions) {
    long rows = counts.filled().sum();
    SkyMap map = counts;
    while (map.order() > FINEST_ORDER
        || (map.order() > COARSEST_ORDER && rows < ROWS_PER_CELL * map.filled().count())) {
      map = map.coarser();
    }
    DensityPicture picture = new DensityPicture(map, partitions);
    picture.drawMap();
    picture.drawLabels(rows);
    picture.drawScale();
    return picture.canvas.toPng();
  }

  private void drawMap() {
    int[] tilesAbove = new int[MAP_WIDTH];
    Arrays.fill(tilesAbove, OFF_THE_MAP);
    for (int y = 0; y < MAP_HEIGHT; y++) {
      double angle = Math.asin(1 - (2 * y + 1.0) / MAP_HEIGHT);
      double dec = declination(angle);
      double degreesPerDot = 360 / (MAP_WIDTH * Math.cos(angle));
      for (int x = 0; x < MAP_WIDTH; x++) {
        // East is to the left, as on the sky.
        double ra = ((MAP_WIDTH - 1) / 2.0 - x) * degreesPerDot;
        int tile = OFF_THE_MAP;
        if (Math.abs(ra) <= 180) {
          long index = Healpix.index(ra, dec);
          tile = partitions.find(index);
          boolean outline =
              differ(tile, tilesAbove[x]) || (x > 0 && differ(tile, tilesAbove[x - 1]));
          long rows = map.rows((int) (index >> Healpix.shift(map.order())));
          canvas.fill(BORDER + x, TOP + y, 1, 1, colour(rows, outline));
        }
        tilesAbove[x] = tile;
      }
    }
  }

  private static double declination(double angle) {
    return Math.toDegrees(Math.asin((2 * angle + Math.sin(2 * angle)) / Math.PI));
  }

  private static boolean differ(int tile, int neighbour) {
    return tile != neighbour && neighbour != OFF_THE_MAP;
  }

  private int colour(long rows, boolean outline) {
    if (rows == 0) {
      return outline ? OUTLINE_ON_EMPTY : EMPTY;
    }
    int shade = (int) Math.round((SHADES - 1) * Math.log((double) rows / fewest) / logRange);
    return PLAIN_COLOURS.length + shade + (outline ? SHADES : 0);
  }

  private void drawLabels(long rows) {
    int middle = BORDER + MAP_WIDTH / 2;
    String title = "ROWS " + rows + "    PARTITIONS " + partitions.size() + "    RA 0° AT CENTRE";
    canvas.print(title, middle, 16, INK);
    canvas.print("+180°", BORDER / 2, TOP + MAP_HEIGHT / 2 - 7, INK);
    canvas.print("-180°", BORDER + MAP_WIDTH + BORDER / 2, TOP + MAP_HEIGHT / 2 - 7, INK);
    canvas.print("ROWS PER SQUARE DEGREE", middle, BAR_TOP + 48, INK);
  }

  private void drawScale() {
    int left = BORDER + (MAP_WIDTH - BAR_WIDTH) / 2;
    for (int x = 0; x < BAR_WIDTH; x++) {
      canvas.fill(left + x, BAR_TOP, 1, 14, PLAIN_COLOURS.length + x * SHADES / BAR_WIDTH);
    }
    for (int tick = 0; tick <= 4; tick++) {
      int x = left + tick * (BAR_WIDTH - 1) / 4;
      double density = fewest * Math.exp(logRange * tick / 4) * map.size() / SQUARE_DEGREES;
      canvas.fill(x, BAR_TOP + 14, 1, 5, INK);
      canvas.print(
          new BigDecimal(density, new MathContext(2)).toPlainString(), x, BAR_TOP + 23, INK);
    }
  }

  private static int[] palette() {
    int[] palette = Arrays.copyOf(PLAIN_COLOURS, PLAIN_COLOURS.length + 2 * SHADES);
    for (int shade = 0; shade < SHADES; shade++) {
      double place = (RAMP.length - 1.0) * shade / SHADES;
      int rgb = mix(RAMP[(int) place], RAMP[(int) place + 1], place % 1);
      palette[PLAIN_COLOURS.length + shade] = rgb;
      palette[PLAIN_COLOURS.length + SHADES + shade] =
          mix(rgb, shade < SHADES / 2 ? 0xFFFFFF : 0, 0.6);
    }
    return palette;
  }

  private static int mix(int from, int to, double share) {
    int mixed = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
      mixed |=
          (int) (((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
    }
    return mixed;
  }
}
