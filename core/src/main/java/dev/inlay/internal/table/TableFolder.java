package dev.inlay.internal.table;

import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A folder that may hold a table. It is listed only when that is needed, and at most once. */
public final class TableFolder {
  private final Store store;
  private final Path path;
  private @Nullable Set<String> names;
  private @Nullable List<Entry> visible;

  /** Takes the qualified path of a folder that exists. */
  public TableFolder(Store store, Path path) {
    this.store = store;
    this.path = path;
  }

  /** For a caller that has listed the folder already. */
  TableFolder(Store store, Path path, Set<String> names) {
    this(store, path);
    this.names = names;
  }

  public Store store() {
    return store;
  }

  public Path path() {
    return path;
  }

  public Path child(String name) {
    return Store.child(path, name);
  }

  /** Whether it has this entry. This does not make it list the folder. */
  public boolean has(String name) throws IOException {
    return names != null ? names.contains(name) : store.exists(child(name));
  }

  /** The names of all its entries, hidden ones too. */
  public Set<String> names() throws IOException {
    if (names == null) {
      visibleEntries();
    }
    return Objects.requireNonNull(names);
  }

  /** The entries that are not hidden, by name. */
  public List<Entry> visibleEntries() throws IOException {
    if (visible == null) {
      Set<String> all = new HashSet<>();
      visible = store.entries(path, name -> all.add(name) && !Entry.isHidden(name));
      names = all;
    }
    return visible;
  }
}
