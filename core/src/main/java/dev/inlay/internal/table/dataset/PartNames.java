package dev.inlay.internal.table.dataset;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names of a dataset's files. A reject file or a load record carries the first number of the
 * commit that added it, so the manifest's range of numbers tells which files of any kind are left
 * over.
 */
public final class PartNames {
  private static final Pattern NUMBERED =
      Pattern.compile("part(\\d{10,18})(\\.parquet|-\\d+\\.jsonl)");

  private static final Pattern LOAD_RECORD =
      Pattern.compile("_inlay_loaded(\\d{10,18})\\.jsonl\\.gz");

  /** Matches the partition folders that a path starts with. */
  static final String FOLDERS = "^(?:[^/=]++=[^/]*+/)*+";

  private PartNames() {}

  static String loadRecord(long firstNumber) {
    return String.format(Locale.ROOT, "_inlay_loaded%010d.jsonl.gz", firstNumber);
  }

  static boolean isLoadRecord(String name) {
    return LOAD_RECORD.matcher(name).matches();
  }

  static String partition(long number) {
    return String.format(Locale.ROOT, "part%010d.parquet", number);
  }

  static String rejects(long firstNumber, int position) {
    return String.format(Locale.ROOT, "part%010d-%05d.jsonl", firstNumber, position);
  }

  /** The number in one of these names; -1 for any other name. */
  public static long number(String name) {
    Matcher matcher = (name.startsWith("_") ? LOAD_RECORD : NUMBERED).matcher(name);
    return matcher.matches() ? Long.parseLong(matcher.group(1)) : -1;
  }
}
