package dev.inlay.job.internal.run;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.table.Base;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.table.Target;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds what a write reads of its own output, which is what it has to commit against. */
final class OwnReads {
  private final Target target;
  private final Target.Found found;
  private final @Nullable String versionAtStart;
  private final Set<String> versions = new HashSet<>();
  private final List<TableSnapshot> keptWhole = new ArrayList<>();
  private int reads;

  /** Has to be made before the write lists any input itself. */
  OwnReads(Target target, Target.Found found) throws IOException {
    this.target = target;
    this.found = found;
    this.versionAtStart = versionUnlessReplaced();
  }

  /** With {@code keepsRows}, each of the scan's rows is written once and as it is. */
  void add(ScanPlan scan, boolean keepsRows) throws IOException {
    Set<Path> listed = new HashSet<>();
    for (TableSnapshot table : scan.tables()) {
      if ("".equals(target.relative(table.folder()))) {
        reads++;
        versions.add(table.version());
        table.files().forEach(file -> listed.add(table.path(file)));
        if (keepsRows && isWhole(scan)) {
          keptWhole.add(table);
        }
      }
    }
    InputFile other = firstOwnFile(scan, listed);
    if (other != null) {
      reads++;
      // The scan may be older than the write, and any overwrite since has replaced this file.
      versions.add(versionAtStart != null && isUnchanged(other) ? versionAtStart : "replaced");
    }
  }

  /** Null if nothing was read. */
  @Nullable Base base(boolean droppedRows) {
    boolean rewrites = reads == 1 && keptWhole.size() == 1 && !droppedRows;
    return reads == 0 ? null : new Base(Set.copyOf(versions), rewrites ? keptWhole.get(0) : null);
  }

  boolean isEmpty() {
    return reads == 0;
  }

  private static boolean isWhole(ScanPlan scan) {
    return scan.readsTableAsStored() && !scan.isFiltered();
  }

  /**
   * One that is read by its name, or through a layout that has no list at the folder's root. One
   * that is gone counts too, since it may have belonged to a table of another layout.
   */
  private @Nullable InputFile firstOwnFile(ScanPlan scan, Set<Path> except) throws IOException {
    Predicate<String> own = null;
    Path folder = null;
    String inside = null;
    for (InputFile file : scan.files()) {
      if (except.contains(file.path()) || !target.store().covers(file.path())) {
        continue;
      }
      Path real = target.store().followLink(file.path());
      if (!real.getParent().equals(folder)) {
        folder = real.getParent();
        inside = target.relative(folder);
      }
      if (inside != null) {
        own = own == null ? target.ownFiles(found) : own;
        if (own.test((inside.isEmpty() ? "" : inside + "/") + real.getName())
            || !target.store().exists(file.path())) {
          return file;
        }
      }
    }
    return null;
  }

  private boolean isUnchanged(InputFile file) throws IOException {
    Entry now = target.store().find(file.path());
    return now != null
        && now.length() == file.length()
        && (file.version() == 0 || file.version() == now.version());
  }

  private @Nullable String versionUnlessReplaced() throws IOException {
    try {
      return target.version(found);
    } catch (FileNotFoundException e) {
      return null;
    }
  }
}
