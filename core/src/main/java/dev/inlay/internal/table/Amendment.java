package dev.inlay.internal.table;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a commit changes beside adding its files.
 *
 * @param limits for the table to remember
 * @param loaded the input files to put on record
 * @param merge null unless the new files depend on the table's rows
 * @param replacesFolders whether each partition that gets a file loses those that it had
 */
public record Amendment(
    Limits limits,
    LoadRecord.@Nullable Addition loaded,
    @Nullable Merge merge,
    boolean replacesFolders) {
  public static final Amendment NONE = new Amendment(Limits.NONE, null, null);

  public Amendment(Limits limits, LoadRecord.@Nullable Addition loaded, @Nullable Merge merge) {
    this(limits, loaded, merge, /* replacesFolders= */ false);
  }

  /**
   * An append that was worked out from the table's files. Other writers may have changed others.
   *
   * @param basis the table as it was read
   * @param replaced the files that the new ones take the place of
   * @param ownsKeys whether a file that came since must not hold keys in the range of a new one
   * @param evolves whether the table gets the content's schema, and its files become outdated
   */
  public record Merge(
      TableSnapshot basis, Set<String> replaced, boolean ownsKeys, boolean evolves) {}

  public boolean evolves() {
    return merge != null && merge.evolves();
  }
}
