package dev.inlay.internal.conf;

import dev.inlay.error.UsageException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as people type and read them. Every prefix is a power of 1024. */
public final class ByteSizes {
  private static final String PREFIXES = "KMGTP";
  private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(?:([KMGTP])I?)?B?");

  private ByteSizes() {}

  /** Reads {@code 4096}, {@code 256m}, {@code 1.5G} or {@code 64 MiB}. */
  public static long parse(String text) {
    Matcher size = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
    if (size.matches()) {
      int power = size.group(2) == null ? 0 : PREFIXES.indexOf(size.group(2)) + 1;
      BigDecimal bytes =
          new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(1024).pow(power));
      if (bytes.toBigInteger().bitLength() < Long.SIZE) {
        return bytes.longValue();
      }
    }
    throw new UsageException("\"" + text + "\" is not a size such as 4096, 64k, 256m or 1g.");
  }

  /** Writes {@code 512 B} or {@code 1.5 MiB}. */
  public static String format(long bytes) {
    int power = Math.min(PREFIXES.length(), (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
    return power == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %siB", bytes / Math.pow(1024, power), PREFIXES.charAt(power - 1));
  }
}
