package dev.inlay.sky.internal.geometry;

/**
 * Nested HEALPix. An index is a pixel's number at order 29: one of twelve faces, then the
 * interleaved bits of x and y within the face. The order of the floating-point operations and the
 * side that takes a tie are those of cdshealpix, which {@code hats} uses, so that a position on an
 * edge falls in the same pixel.
 */
public final class Healpix {
  public static final int FINEST = 29;
  public static final int FACES = 12;
  public static final String INDEX_COLUMN = "_healpix_29";

  private static final int SIDE = 1 << FINEST;
  private static final double CAP_LATITUDE = Math.asin(2.0 / 3);
  private static final double ROOT_SIX = Math.sqrt(6);
  private static final double EIGHTH_TURN = Math.PI / 4;
  private static final double EIGHTHS_PER_RADIAN = 4 / Math.PI;

  /** No radian on the sky crosses more of a face than this. The most, 1.452, is at the poles. */
  private static final double FACES_PER_RADIAN = 1.5;

  /** A pixel's farthest corner, times its side's share of a face, tends to 1.069 from below. */
  private static final double RADIUS_OF_A_FACE = 1.1;

  private Healpix() {}

  public static long pixels(int order) {
    return (long) FACES << (2 * order);
  }

  /** The bits of an index that are finer than an order. */
  public static int shift(int order) {
    return 2 * (FINEST - order);
  }

  /** A turn either side of the usual range wraps. Beyond it are marks such as -999. */
  public static boolean isRightAscension(double degrees) {
    return degrees >= -360 && degrees <= 720;
  }

  public static boolean isDeclination(double degrees) {
    return Math.abs(degrees) <= 90;
  }

  /** The index of a position in degrees. */
  public static long index(double ra, double dec) {
    double eighths = Math.toRadians(ra >= 0 && ra < 360 ? ra : wrap(ra)) * EIGHTHS_PER_RADIAN;
    int middle = (int) eighths | 1;
    int quadrant = (middle >> 1) & 3;
    double east = eighths - middle;
    double latitude = Math.toRadians(dec);
    if (Math.abs(latitude) > CAP_LATITUDE) {
      double fromPole = ROOT_SIX * Math.cos(Math.abs(latitude) / 2 + EIGHTH_TURN);
      return dec > 0
          ? inFace(quadrant, east * fromPole, 2 - fromPole)
          : inFace(quadrant + 8, east * fromPole, fromPole);
    }
    // Two diagonals cut a quadrant's belt into parts of four faces.
    double north = Math.sin(latitude) * 1.5;
    int belowRising = east > north ? 1 : 0;
    int aboveFalling = east >= -north ? 1 : 0;
    int row = 1 + belowRising - aboveFalling;
    int column = (quadrant + (belowRising & aboveFalling)) & 3;
    return inFace(4 * row + column, east - (belowRising + aboveFalling - 1), north + row);
  }

  private static double wrap(double ra) {
    double wrapped = ra - 360 * Math.floor(ra / 360);
    return wrapped >= 0 && wrapped < 360 ? wrapped : 0;
  }

  /** From a face's southern corner; its northern one is 2 up. */
  private static long inFace(int face, double east, double up) {
    return ((long) face << shift(0)) | spread(cell(up + east)) | (spread(cell(up - east)) << 1);
  }

  private static int cell(double twiceTheShare) {
    return Math.max(0, Math.min(SIDE - 1, (int) (twiceTheShare * (SIDE >> 1))));
  }

  /** Puts a pixel's centre into {@code into}, as right ascension and declination in radians. */
  public static void centre(int order, long pixel, double[] into) {
    int face = (int) (pixel >> (2 * order));
    long within = pixel - ((long) face << (2 * order));
    double x = Math.scalb(gather(within) + 0.5, -order);
    double y = Math.scalb(gather(within >> 1) + 0.5, -order);
    int row = face >> 2;
    double north = x + y - row;
    double east = x - y;
    if (Math.abs(north) > 1) {
      double fromPole = 2 - Math.abs(north);
      east /= fromPole;
      into[1] = Math.copySign(Math.PI / 2 - 2 * Math.asin(fromPole / ROOT_SIX), north);
    } else {
      into[1] = Math.asin(north / 1.5);
    }
    into[0] = (2 * (face & 3) + (row == 1 ? 0 : 1) + east) * EIGHTH_TURN;
  }

  /** No point of a pixel of this order is farther from its centre, in radians. */
  public static double radius(int order) {
    return Math.scalb(RADIUS_OF_A_FACE, -order);
  }

  /** A position with this index is at least so many radians from the edge of its pixel. */
  public static double clearance(long index, int order) {
    int last = (SIDE >> order) - 1;
    int x = gather(index) & last;
    int y = gather(index >> 1) & last;
    return Math.min(Math.min(x, last - x), Math.min(y, last - y)) / (FACES_PER_RADIAN * SIDE);
  }

  private static long spread(int value) {
    long bits = value;
    bits = (bits | (bits << 16)) & 0x0000FFFF0000FFFFL;
    bits = (bits | (bits << 8)) & 0x00FF00FF00FF00FFL;
    bits = (bits | (bits << 4)) & 0x0F0F0F0F0F0F0F0FL;
    bits = (bits | (bits << 2)) & 0x3333333333333333L;
    return (bits | (bits << 1)) & 0x5555555555555555L;
  }

  private static int gather(long value) {
    long bits = value & 0x5555555555555555L;
    bits = (bits | (bits >> 1)) & 0x3333333333333333L;
    bits = (bits | (bits >> 2)) & 0x0F0F0F0F0F0F0F0FL;
    bits = (bits | (bits >> 4)) & 0x00FF00FF00FF00FFL;
    bits = (bits | (bits >> 8)) & 0x0000FFFF0000FFFFL;
    return (int) (bits | (bits >> 16));
  }
}
