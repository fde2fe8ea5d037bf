package dev.inlay.input.internal.listing;

import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.TableFolder;
import dev.inlay.internal.text.PathText;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables of Delta Lake, Iceberg, Hudi and Hive ACID. Their folders keep files that their
 * logs have replaced or never committed, so read as plain files they give deleted and doubled rows.
 */
final class GovernedTables {
  private static final Pattern ICEBERG_METADATA =
      Pattern.compile("(v\\d+|\\d+-.+)(\\.gz)?\\.metadata\\.json(\\.gz)?");

  private static final Pattern ACID_FOLDER =
      Pattern.compile("(base_\\d{7,}|(delete_)?delta_\\d{7,}_\\d{7,})(_\\d+)?(_v\\d+)?");

  private final Configuration conf;
  private final Map<Path, Optional<String>> around = new HashMap<>();

  GovernedTables(Configuration conf) {
    this.conf = conf;
  }

  /** A sentence that names the table in this folder, if there is one. */
  static Optional<String> in(TableFolder folder) throws IOException {
    if (folder.has("_orc_acid_version") || ACID_FOLDER.matcher(folder.path().getName()).matches()) {
      return Optional.of(
          "%s is part of a Hive ACID table, whose files may hold rows that were deleted or replaced."
              .formatted(PathText.of(folder.path())));
    }
    String kind =
        folder.has("_delta_log")
            ? "a Delta Lake"
            : folder.has(".hoodie") ? "a Hudi" : hasIcebergMetadata(folder) ? "an Iceberg" : null;
    return Optional.ofNullable(kind)
        .map(
            name ->
                "%s is %s table, whose files may hold rows that were deleted or replaced."
                    .formatted(PathText.of(folder.path()), name));
  }

  /**
   * As {@link #in}, for this folder or any that it lies in. A table's files may be at any depth.
   */
  Optional<String> around(@Nullable Path folder) {
    // A table keeps no data under a hidden name. FTP would list a folder for every look-up.
    if (folder == null || Entry.isHidden(folder.getName()) || !Store.canSeek(folder)) {
      return Optional.empty();
    }
    Optional<String> table = around.get(folder);
    if (table == null) {
      try {
        table =
            in(new TableFolder(Store.of(folder, conf), folder))
                .or(() -> around(folder.getParent()));
        table = table.isPresent() ? table : behindLink(folder);
      } catch (IOException closedToThisUser) {
        table = Optional.empty();
      }
      around.put(folder, table);
    }
    return table;
  }

  /** As {@link #around}, for where this folder leads if it is a symbolic link. */
  Optional<String> behindLink(Path folder) throws IOException {
    Path real = Store.of(folder, conf).followLink(folder);
    return real.equals(folder) ? Optional.empty() : around(real);
  }

  private static boolean hasIcebergMetadata(TableFolder folder) throws IOException {
    return folder.has("metadata")
        && folder.store().list(folder.child("metadata")).stream()
            .anyMatch(file -> ICEBERG_METADATA.matcher(file.getName()).matches());
  }
}
