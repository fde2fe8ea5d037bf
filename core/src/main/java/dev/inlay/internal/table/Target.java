package dev.inlay.internal.table;

import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** The folder that a write is for: what it holds now, and where its writers work. */
public final class Target {

  /** Holds the named outputs of the job that wrote a dataset. */
  public static final String NAMED = "_named";

  /** Marks a folder that is being filled file by file. */
  public static final String INCOMPLETE = "_inlay_incomplete";

  /** What tasks write straight into the folder while their job runs. */
  private static final Set<String> LOOSE =
      Set.of(TableLayout.REJECTS, FileOutputCommitter.PENDING_DIR_NAME);

  private static final Pattern OWN_REJECTS =
      Pattern.compile(TableLayout.REJECTS + "/((part|rejects)[-0-9a-f]*\\.jsonl)?");
  private static final Pattern CHECKSUM_FILE = Pattern.compile("(^|/)\\.([^/]+)\\.crc$");
  private static final String HIDDEN = ".inlay-";
  private static final String INSIDE = HIDDEN + "staging-";
  private static final Set<String> SYSTEM_FILES = Set.of("lost+found", ".DS_Store");

  /** What is found at the path. */
  public enum State {
    ABSENT,
    /** A folder with nothing in it that anyone would miss. */
    VACANT,
    TABLE,
    /** A folder of other files. */
    FOREIGN,
    FILE
  }

  /** What is there. It has a layout if it is a table. */
  public record Found(State state, @Nullable TableLayout layout) {}

  private final Store store;
  private final Path path;
  private final String shown;
  private final @Nullable ManagedTable managed;

  public Target(Path given, Configuration conf) throws IOException {
    this(given, conf, null);
  }

  /** Takes the table that belongs there, if a library keeps it. No other then counts as one. */
  public Target(Path given, Configuration conf, @Nullable ManagedTable managed) throws IOException {
    this.managed = managed;
    this.store = Store.forOutput(given, conf);
    this.path = store.resolve(given);
    this.shown = PathText.of(given);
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

  public Found look() throws IOException {
    if (managed != null && managed.recognises(folder())) {
      return new Found(State.TABLE, managed);
    }
    FileStatus status = store.status(path);
    if (status == null || !status.isDirectory()) {
      return new Found(status == null ? State.ABSENT : State.FILE, null);
    }
    Set<String> names = contents().stream().map(Path::getName).collect(Collectors.toSet());
    if (managed != null) {
      return new Found(managed.mayStartBeside(names) ? State.VACANT : State.FOREIGN, null);
    }
    Optional<TableLayout> layout = TableLayout.of(new TableFolder(store, path, names));
    if (layout.isPresent()) {
      return new Found(State.TABLE, layout.get());
    }
    boolean vacant = names.contains(INCOMPLETE) || LOOSE.containsAll(names);
    return new Found(vacant ? State.VACANT : State.FOREIGN, null);
  }

  /** As {@link TableLayout#ownFiles}, for all that a write may delete from what was found. */
  public Predicate<String> ownFiles(Found found) throws IOException {
    Predicate<String> table;
    if (found.layout() != null) {
      table = found.layout().ownFiles(folder());
    } else {
      Set<String> leftovers = Set.copyOf(FillJournal.listedIn(this));
      table =
          path ->
              isAtOrBelow(path, leftovers)
                  || leftovers.stream()
                      .anyMatch(leftover -> path.endsWith("/") && leftover.startsWith(path));
    }
    Predicate<String> own = table.or(OWN_REJECTS.asMatchPredicate());
    return path -> own.test(path) || own.test(CHECKSUM_FILE.matcher(path).replaceFirst("$1$2"));
  }

  /** Whether Inlay gives files of bad records such a name. */
  public static boolean isOwnReject(String name) {
    return OWN_REJECTS.matcher(TableLayout.REJECTS + "/" + name).matches();
  }

  private static boolean isAtOrBelow(String path, Set<String> roots) {
    int slash = path.lastIndexOf('/');
    return roots.contains(path) || (slash >= 0 && isAtOrBelow(path.substring(0, slash), roots));
  }

  /**
   * A path from this folder, through symbolic links; empty for the folder itself, and null if
   * outside.
   */
  public @Nullable String relative(Path qualified) throws IOException {
    if (!store.covers(qualified)) {
      return null;
    }
    String root = path.isRoot() ? "/" : path.toUri().getPath() + "/";
    String whole = store.resolve(qualified).toUri().getPath();
    return (whole + "/").equals(root)
        ? ""
        : whole.startsWith(root) ? whole.substring(root.length()) : null;
  }

  /**
   * Refuses to put a table that has no list of its files beside the user's, which would be read as
   * its rows.
   */
  public void checkRoomFor(TableLayout layout, Found found) throws IOException {
    if (layout.listsItsFiles() || found.state() == State.ABSENT) {
      return;
    }
    Predicate<String> own = ownFiles(found);
    for (Path entry : contents()) {
      String name = entry.getName();
      if (!own.test(name)
          && !own.test(name + "/")
          && !LOOSE.contains(name)
          && !name.equals(INCOMPLETE)) {
        throw new UsageException(
            "The output %s holds %s, which Inlay did not write and will not delete. Readers would take it for a part of the %s, so move it away or name another folder."
                .formatted(this, name, layout.name()));
      }
    }
  }

  public TableFolder folder() {
    return new TableFolder(store, path);
  }

  /** The version of the table that was found; null if there was none. */
  public @Nullable String version(Found found) throws IOException {
    return found.layout() == null ? null : found.layout().version(folder());
  }

  /** Its entries, less writers' folders and the operating system's own files. */
  public List<Path> contents() throws IOException {
    return store.list(path).stream()
        .filter(entry -> !entry.getName().startsWith(HIDDEN))
        .filter(entry -> !SYSTEM_FILES.contains(entry.getName()))
        .toList();
  }

  /** A writer's folder when the target exists, which may be a mount or in a read-only parent. */
  public Path workspaceInside(String id) {
    return new Path(path, INSIDE + id);
  }

  /** A writer's folder when the target is yet to appear. */
  public Path workspaceBeside(String id) {
    return new Path(path.isRoot() ? path : path.getParent(), besidePrefix() + id);
  }

  /** The folders of all its writers, alive or dead. */
  List<Path> workspaces() throws IOException {
    List<Path> found = new ArrayList<>(startingWith(path, INSIDE));
    try {
      if (!path.isRoot()) {
        found.addAll(startingWith(path.getParent(), besidePrefix()));
      }
    } catch (AccessDeniedException | AccessControlException e) {
      if (!store.exists(path)) {
        throw e;
      }
    }
    return found;
  }

  @Override
  public String toString() {
    return shown;
  }

  private List<Path> startingWith(Path folder, String prefix) throws IOException {
    return store.list(folder).stream().filter(entry -> entry.getName().startsWith(prefix)).toList();
  }

  /** The target's own name may be as long as a name can be. */
  private String besidePrefix() {
    CRC32C hash = new CRC32C();
    hash.update(path.getName().getBytes(StandardCharsets.UTF_8));
    return HIDDEN + Long.toHexString(hash.getValue()) + "-";
  }
}
