package dev.inlay.input.internal.reader;

import dev.inlay.error.UsageException;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Map;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Spark before 3.0 counted days before October 1582 in the Julian calendar, and knew no local mean
 * time. This gives such a value the date and time that its writer showed, as later Sparks do. It
 * serves one thread.
 */
public final class HybridCalendar {
  private static final String VERSION = "org.apache.spark.version";
  private static final String SCHEMA = "org.apache.spark.sql.parquet.row.metadata";
  private static final String ZONE = "org.apache.spark.timeZone";
  private static final Pattern MAJOR_AND_MINOR = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})");

  /** 1582-10-15, and the first second of 1900. The two ways agree from there on. */
  private static final long FIRST_GREGORIAN_DAY = -141_427;

  private static final long FIRST_AGREED_SECOND = -2_208_988_800L;

  private final ZoneId zone;
  private final GregorianCalendar inUtc = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
  private final GregorianCalendar inZone;

  private HybridCalendar(ZoneId zone) {
    this.zone = zone;
    inZone = new GregorianCalendar(TimeZone.getTimeZone(zone));
  }

  /** Whether a file's metadata says that Spark wrote it. */
  public static boolean isSparks(Map<String, String> notes) {
    return notes.containsKey(VERSION) || notes.containsKey(SCHEMA);
  }

  /**
   * The calendar of a file's INT96 values, or else of its other dates and instants; null if it is
   * today's.
   */
  public static @Nullable HybridCalendar of(Map<String, String> notes, boolean int96) {
    Matcher version = MAJOR_AND_MINOR.matcher(notes.getOrDefault(VERSION, "0.0"));
    boolean old =
        version.lookingAt()
            && Integer.parseInt(version.group(1)) * 10_000 + Integer.parseInt(version.group(2))
                < (int96 ? 30_001 : 30_000);
    boolean marked =
        notes.containsKey(
            int96 ? "org.apache.spark.legacyINT96" : "org.apache.spark.legacyDateTime");
    if (!marked && !(old && isSparks(notes))) {
      return null;
    }
    try {
      return new HybridCalendar(ZoneId.of(notes.getOrDefault(ZONE, "UTC"), ZoneId.SHORT_IDS));
    } catch (DateTimeException e) {
      throw new UsageException(
          "Spark wrote it in the unknown time zone " + notes.get(ZONE) + ".", e);
    }
  }

  /** Whether values of a type that is not nested are counted in this calendar. */
  public static boolean concerns(Type type) {
    return type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMPTZ;
  }

  /** A date or an instant, as a tuple stores it. */
  public long rebase(long stored, Type type) {
    if (type.kind() == Kind.DATE) {
      return stored >= FIRST_GREGORIAN_DAY
          ? stored
          : shown(inUtc, stored * 86_400).toLocalDate().toEpochDay();
    }
    long perSecond = type.resolution().perSecond();
    long second = Math.floorDiv(stored, perSecond);
    if (second >= FIRST_AGREED_SECOND) {
      return stored;
    }
    return stored + (shown(inZone, second).atZone(zone).toEpochSecond() - second) * perSecond;
  }

  /** Changes a value in place, with all its parts. */
  public void rebase(Values values, int at) {
    Type type = values.column(at).type();
    if (values.isNull(at)) {
      return;
    }
    if (concerns(type)) {
      values.setLong(at, rebase(values.getLong(at), type));
    } else if (type.kind().isNested()) {
      Values parts = type.kind() == Kind.STRUCT ? values.getStruct(at) : values.getList(at);
      for (int i = 0; i < parts.size(); i++) {
        rebase(parts, i);
      }
    }
  }

  /** A leap day that only the Julian calendar has becomes the first of March. */
  private static LocalDateTime shown(GregorianCalendar calendar, long second) {
    calendar.setTimeInMillis(second * 1000);
    int year = calendar.get(Calendar.YEAR);
    return LocalDate.of(
            calendar.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            calendar.get(Calendar.MONTH) + 1,
            1)
        .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            calendar.get(Calendar.HOUR_OF_DAY),
            calendar.get(Calendar.MINUTE),
            calendar.get(Calendar.SECOND));
  }
}
