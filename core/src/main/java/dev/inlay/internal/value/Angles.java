package dev.inlay.internal.value;

import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Angles in other units than degrees, as numbers or as sexagesimal text. */
public final class Angles {
  /**
   * In place of a unit: plain numbers are degrees, and sexagesimal text is in hours, as for a right
   * ascension.
   */
  public static final String DEGREES_OR_HOURS = "degrees or hours";

  private static final Pattern SEXAGESIMAL =
      Pattern.compile(
          "([+\\-−]?)\\s*(\\d{1,3})\\s*([:hd°\\s])\\s*(?:(\\d\\d?)\\s*[:m'′\\s]\\s*(\\d\\d?(?:\\.\\d*)?)\\s*[s\"″]?|(\\d\\d?(?:\\.\\d*)?)\\s*[m'′]?)");
  private static final Pattern UNIT =
      Pattern.compile(
          "(?:10(?:\\*\\*|\\^|(?=[+-]))\\(?(?<power>[+-]?\\d{1,2})\\)?|(?<factor>\\d{1,20}(?:\\.\\d{1,20})?(?:e[+-]?\\d{1,2})?))?[ .*]?(?<prefix>[muµμ]?)(?<name>\\D+)");
  private static final double DEGREES_AN_HOUR = 15;

  /** A unit is asked about for every row, and a job has two. */
  private static final Map<String, OptionalDouble> KNOWN = new ConcurrentHashMap<>();

  private Angles() {}

  /** How many degrees one of a unit is; 1 for any that is not known as an angle. */
  public static double degreesIn(String unit) {
    return KNOWN.computeIfAbsent(unit, Angles::parse).orElse(1);
  }

  public static boolean isAngle(String unit) {
    return parse(unit).isPresent();
  }

  private static OptionalDouble parse(String unit) {
    Matcher parts = UNIT.matcher(unit.strip().toLowerCase(Locale.ROOT).replace("\"", ""));
    if (!parts.matches()) {
      return OptionalDouble.empty();
    }
    double scale =
        parts.group("power") != null
            ? Math.pow(10, Integer.parseInt(parts.group("power")))
            : parts.group("factor") != null ? Double.parseDouble(parts.group("factor")) : 1;
    double parting =
        parts.group("prefix").isEmpty() ? 1 : parts.group("prefix").equals("m") ? 1e3 : 1e6;
    return switch (parts.group("name")) {
      case "deg", "degree", "degrees", "°", "d:m:s", "dms" -> OptionalDouble.of(scale / parting);
      case "rad", "radian", "radians" -> OptionalDouble.of(scale * 180 / Math.PI / parting);
      case "h", "hr", "hour", "hours", "hourangle", "h:m:s", "hms" ->
          OptionalDouble.of(scale * DEGREES_AN_HOUR / parting);
      case "arcmin" -> OptionalDouble.of(scale / (60 * parting));
      case "arcsec", "as" -> OptionalDouble.of(scale / (3600 * parting));
      default -> OptionalDouble.empty();
    };
  }

  public static boolean isSexagesimal(String text) {
    return SEXAGESIMAL.matcher(text.strip()).matches();
  }

  /** The degrees of a number or text that is not null; NaN if it is no angle. */
  public static double toDegrees(Values from, int at, String unit) {
    Object value = from.get(at);
    if (value instanceof String text) {
      Matcher parts = SEXAGESIMAL.matcher(text.strip());
      if (parts.matches()) {
        return ofParts(parts, unit);
      }
      value = ValueParsers.parse(text, Type.DOUBLE);
    }
    if (!(value instanceof Number number)) {
      return Double.NaN;
    }
    double degrees = number.doubleValue() * degreesIn(unit);
    // A pole, rounded in another unit, may lie a little beyond 90 degrees.
    double slack = value instanceof Float ? Math.ulp(90f) : 4 * Math.ulp(90.0);
    return Math.abs(Math.abs(degrees) - 90) <= slack && Math.abs(degrees) > 90
        ? Math.copySign(90, degrees)
        : degrees;
  }

  private static double ofParts(Matcher parts, String unit) {
    double minutes = Double.parseDouble(parts.group(4) != null ? parts.group(4) : parts.group(6));
    double seconds = parts.group(5) == null ? 0 : Double.parseDouble(parts.group(5));
    boolean inHours =
        parts.group(3).equals("h")
            || (!"d°".contains(parts.group(3))
                && (unit.equals(DEGREES_OR_HOURS) || degreesIn(unit) == DEGREES_AN_HOUR));
    double whole = Integer.parseInt(parts.group(2)) + minutes / 60 + seconds / 3600;
    if (minutes >= 60 || seconds > 60 || (inHours && whole > 24)) {
      return Double.NaN;
    }
    return (parts.group(1).isEmpty() || parts.group(1).equals("+") ? 1 : -1)
        * whole
        * (inHours ? DEGREES_AN_HOUR : 1);
  }
}
