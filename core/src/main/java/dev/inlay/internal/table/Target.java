package dev.inlay.internal.table;

import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  public Target(Path given, Configuration conf) throws IOException {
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
    FileStatus status = store.status(path);
    if (status == null || !status.isDirectory()) {
      return new Found(status == null ? State.ABSENT : State.FILE, null);
    }
    Set<String> names = contents().stream().map(Path::getName).collect(Collectors.toSet());
    Optional<TableLayout> layout = TableLayout.of(new TableFolder(store, path, names));
    if (layout.isPresent()) {
      return new Found(State.TABLE, layout.get());
    }
    boolean leftover = names.contains(INCOMPLETE) && listedAsIncomplete().containsAll(names);
    return new Found(leftover || LOOSE.containsAll(names) ? State.VACANT : State.FOREIGN, null);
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

  private Set<String> listedAsIncomplete() throws IOException {
    String listed = new String(store.read(child(INCOMPLETE)), StandardCharsets.UTF_8);
    return Set.copyOf((INCOMPLETE + "\n" + TableLayout.REJECTS + "\n" + listed).lines().toList());
  }
}
