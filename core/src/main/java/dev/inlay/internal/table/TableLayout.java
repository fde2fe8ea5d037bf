package dev.inlay.internal.table;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.CommitUnknownException;
import dev.inlay.error.DataException;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One way to keep a table in a folder. An implementation holds no state, and is named in this
 * interface's services file, whose order decides between layouts that recognise the same folder.
 */
public interface TableLayout {
  /** The folder, inside a table of any layout, for bad records that were set aside. */
  String REJECTS = "_rejects";

  /** Every registered layout. */
  static List<TableLayout> all() {
    return Layouts.ALL;
  }

  /** The layout of the table in a folder, if there is one. */
  static Optional<TableLayout> of(TableFolder folder) throws IOException {
    for (TableLayout layout : all()) {
      if (layout.recognises(folder)) {
        return Optional.of(layout);
      }
    }
    return Optional.empty();
  }

  /** The table in a folder. Empty if the folder's visible files are simply to be read. */
  static Optional<TableSnapshot> read(TableFolder folder) throws IOException {
    Optional<TableLayout> layout = of(folder);
    if (layout.isEmpty()
        && folder.has(Target.INCOMPLETE)
        && folder.names().stream().noneMatch(TableLayout::isAnySeal)) {
      throw new DataException(
          "%s is incomplete: it is being written, or its writer was killed. The next write to it puts that right."
              .formatted(PathText.of(folder.path())));
    }
    return layout.isPresent() ? layout.get().list(folder) : Optional.empty();
  }

  /** Whether a file of this name is the {@link #isSeal seal} of some layout. */
  static boolean isAnySeal(String name) {
    return all().stream().anyMatch(layout -> layout.isSeal(name));
  }

  /** What messages call such a table. */
  String name();

  /** Whether the folder holds such a table, damaged or not. */
  boolean recognises(TableFolder folder) throws IOException;

  /**
   * The table as it is now, from its own records: no data file is looked up. Empty if this layout
   * keeps no list of files.
   */
  Optional<TableSnapshot> list(TableFolder folder) throws IOException;

  /** Differs after any commit. */
  String version(TableFolder folder) throws IOException;

  /** Whether a file of this name says that the table is whole. It arrives last and leaves first. */
  boolean isSeal(String name);

  /**
   * Tells the table's own files from the user's, by their paths from its folder. A path that ends
   * in a slash asks whether a folder may hold some. Rejects and checksum files need not be known.
   */
  Predicate<String> ownFiles(TableFolder folder) throws IOException;

  /** Whether readers know its files from others in the folder. */
  default boolean listsItsFiles() {
    return true;
  }

  /** Whether the table has the append with this {@link Commit#id}. */
  default boolean hasAppend(TableFolder folder, String id) throws IOException {
    return false;
  }

  /** The table's {@link LoadRecord}, if it has one. */
  default @Nullable Path loadRecord(TableFolder folder) throws IOException {
    return null;
  }

  /** Whether a commit can add rows to such a table. */
  default boolean takesAppends() {
    return false;
  }

  /**
   * Publishes content of this layout. If this returns, the commit is done. If it throws anything
   * but a {@link CommitUnknownException}, the table is as it was.
   *
   * @throws CommitConflictException if another writer got in the way
   */
  default void commit(Commit commit) throws IOException {
    new FolderCommit(commit).publishFolder();
  }

  /** Finishes or takes back what a dead writer did to the table. The caller has the lock. */
  default void repair(Workspace workspace, Commit.SchemaWriter schemas) throws IOException {}

  /** Finds what a snapshot lists without a size. Most layouts list only single files. */
  default List<Entry> lookUp(Store store, Path listed) throws IOException {
    Entry entry = store.find(listed);
    if (entry == null || entry.isFolder()) {
      throw new DataException(
          "%s belongs to the %s, but is missing.".formatted(PathText.of(listed), name()));
    }
    return List.of(entry);
  }

  /** Corrects the files of a table that does not state its schema, once that has been read. */
  default List<Partition> corrected(List<Partition> files, Schema index) {
    return files;
  }
}
